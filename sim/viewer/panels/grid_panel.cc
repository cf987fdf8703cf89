#include "sim/viewer/panels/grid_panel.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using observed::Grid;
using observed::GridCell;

// A thing, in the square of that side whose top left is `corner`.
void DrawThing(const Grid::Kind& kind, ImVec2 corner, float side) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float margin = side * (kind.solid() ? 0.04F : 0.28F);
  canvas.AddRectFilled(corner + ImVec2(margin, margin),
                       corner + ImVec2(side - margin, side - margin), Ink(kind.colour()),
                       side / (kind.solid() ? 10 : 4));
}

void DrawLegend(const Grid& grid) {
  if (!grid.caption().empty()) Text(grid.caption());
  for (const Grid::Kind& kind : grid.kinds()) {
    if (&kind != &grid.kinds(0)) FlowOn(kind.name());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({2 * Em() + SizeOf(kind.name()).x, Em()});
    DrawThing(kind, corner, Em());
    DrawText(corner + ImVec2(1.3F * Em(), 0), kind.name(), palette::kFaint);
  }
}

class Picture {
 public:
  Picture(const Grid& grid, Desk& desk) : grid_(grid), desk_(desk) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 squares(static_cast<float>(grid.width()), static_cast<float>(grid.height()));
    side_ = std::min(room.x / squares.x, room.y / squares.y);
    if (side_ > 4) side_ = std::floor(side_);
    size_ = side_ * squares;
    corner_ = ImGui::GetCursorScreenPos() + 0.5F * (room - size_);
  }

  void Draw() {
    if (!(side_ > 0)) return;
    ImGui::SetCursorScreenPos(corner_);
    clicked_ = ImGui::InvisibleButton("grid", size_);
    Mark("grid", grid_.caption());
    DrawGround();
    const auto cells = desk_.session.board().All<GridCell>();
    for (const auto& cell : cells) DrawThings(cell.payload);
    for (const auto& cell : cells) DrawAgents(cell.payload);
    for (const auto& [place, agent] : tags_) DrawTag(place, agent, ColourOf(agent, agents_));
  }

 private:
  [[nodiscard]] ImVec2 CornerOf(std::uint32_t x, std::uint32_t y) const {
    return corner_ + side_ * ImVec2(static_cast<float>(x), static_cast<float>(y));
  }

  void DrawGround() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(corner_, corner_ + size_, Ink(palette::kPanel));
    if (side_ < Em() / 3) return;
    for (std::uint32_t x = 0; x <= grid_.width(); ++x) {
      canvas.AddLine(CornerOf(x, 0), CornerOf(x, grid_.height()), Ink(palette::kControl));
    }
    for (std::uint32_t y = 0; y <= grid_.height(); ++y) {
      canvas.AddLine(CornerOf(0, y), CornerOf(grid_.width(), y), Ink(palette::kControl));
    }
  }

  void DrawThings(const GridCell& cell) const {
    const ImVec2 corner = CornerOf(cell.x(), cell.y());
    std::vector<std::string> names(cell.agents().begin(), cell.agents().end());
    for (const std::uint32_t thing : cell.things()) {
      if (std::cmp_greater_equal(thing, grid_.kinds_size())) continue;
      const Grid::Kind& kind = grid_.kinds(static_cast<int>(thing));
      DrawThing(kind, corner, side_);
      names.push_back(kind.name());
    }
    if (ImGui::IsMouseHoveringRect(corner, corner + ImVec2(side_, side_))) {
      Tip(fmt::format("{}, {}: {}", cell.x(), cell.y(), fmt::join(names, ", ")));
    }
  }

  // As rings, so that what they stand on shows. Those that share a square divide it.
  void DrawAgents(const GridCell& cell) {
    const int across = static_cast<int>(std::ceil(std::sqrt(cell.agents_size())));
    const float side = side_ / static_cast<float>(across);
    for (int i = 0; i < cell.agents_size(); ++i) {
      const std::string& agent = cell.agents(i);
      const auto [row, column] = std::div(i, across);
      const ImVec2 corner = CornerOf(cell.x(), cell.y()) +
                            side * ImVec2(static_cast<float>(column), static_cast<float>(row));
      const ImVec2 centre = corner + ImVec2(side / 2, side / 2);
      const Colour colour = ColourOf(agent, agents_);
      ImGui::GetWindowDrawList()->AddCircle(centre, 0.38F * side, Ink(colour), 0,
                                            std::max(side / 7, 1.0F));
      if (agent == desk_.agent || (across == 1 && side > 2 * Em())) {
        const ImVec2 size = SizeOfTag(agent);
        const ImVec2 below = corner + ImVec2((side - size.x) / 2, side);
        const float rightmost = std::max(corner_.x, corner_.x + size_.x - size.x);
        const float y = cell.y() + 1 == grid_.height() ? corner.y - size.y : below.y;
        tags_.emplace_back(ImVec2(std::clamp(below.x, corner_.x, rightmost), y), agent);
      }
      Mark("on the grid: " + agent, centre, fmt::format("{},{}", cell.x(), cell.y()));
      if (clicked_ && ImGui::IsMouseHoveringRect(corner, corner + ImVec2(side, side)))
        desk_.Choose(agent);
    }
  }

  const Grid& grid_;
  Desk& desk_;
  std::vector<std::string> agents_ = desk_.session.board().Agents();
  float side_;
  ImVec2 size_;
  ImVec2 corner_;
  std::vector<std::pair<ImVec2, std::string>> tags_;  // Drawn last, so that no ring hides one.
  bool clicked_ = false;
};

}  // namespace

void DrawGridPanel(Desk& desk) {
  const auto grid = desk.session.board().Find<Grid>();
  if (!grid || (*grid)->width() == 0 || (*grid)->height() == 0) return;
  DrawLegend(grid->payload);
  Picture(grid->payload, desk).Draw();
}

}  // namespace tandem::viewer
