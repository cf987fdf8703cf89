#include "sim/viewer/panels/state_machine_view.h"

#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

class Arrangement {
 public:
  explicit Arrangement(const StateDiagram& diagram)
      : corner_(ImGui::GetCursorScreenPos()),
        step_((ImGui::GetContentRegionAvail().x + gap()) / static_cast<float>(diagram.columns),
              2.9F * Em()),
        box_(step_.x - gap(), 1.7F * Em()) {}

  [[nodiscard]] ImVec2 box() const { return box_; }
  [[nodiscard]] float row_height() const { return step_.y; }
  /// A point of a node's box, in shares of its width and height.
  [[nodiscard]] ImVec2 At(const StateDiagram::Node& node, float x, float y) const {
    return corner_ + ImVec2(step_.x * static_cast<float>(node.column) + x * box_.x,
                            step_.y * static_cast<float>(node.row) + y * box_.y);
  }

 private:
  static float gap() { return 1.5F * Em(); }

  ImVec2 corner_;
  ImVec2 step_;
  ImVec2 box_;
};

// An edge that does not lead on to the next column passes beneath the boxes.
void DrawEdge(const Arrangement& grid, const StateDiagram::Node& from,
              const StateDiagram::Node& to) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  std::vector<ImVec2> points = {grid.At(from, 1, 0.5), grid.At(to, 0, 0.5)};
  if (to.column != from.column + 1) {
    const ImVec2 start = grid.At(from, 0.6F, 1);
    const ImVec2 end = grid.At(to, 0.4F, 1);
    const ImVec2 drop(0, 0.85F * Em());
    points = {start, start + drop, end + drop, end};
  }
  canvas.AddPolyline(points.data(), static_cast<int>(points.size()), Ink(palette::kFaint), 0,
                     Em() / 14);
  DrawArrowHead(points.back(), points[points.size() - 2], palette::kFaint);
}

void DrawNode(const Arrangement& grid, const StateDiagram::Node& node) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = grid.At(node, 0, 0);
  const float rounding = Em() / 2;
  canvas.AddRectFilled(corner, corner + grid.box(),
                       Ink(node.current ? palette::kChosen : palette::kControl), rounding);
  if (node.current) {
    canvas.AddRect(corner, corner + grid.box(), Ink(palette::kAccent), rounding, 0, Em() / 8);
    canvas.AddCircleFilled(grid.At(node, 0, 0.5) + ImVec2(0.6F * Em(), 0), Em() / 5,
                           Ink(palette::kText));
  }
  const UsingFont font(node.current ? Font::kBold : Font::kRegular);
  const float indent = node.current ? 0.7F * Em() : 0;
  DrawCentred(grid.At(node, 0.5, 0.5) + ImVec2(indent / 2, 0), node.name,
              node.current ? palette::kText : palette::kFaint, grid.box().x - indent - Em() / 3);
}

}  // namespace

void DrawStateMachine(const StateDiagram& diagram) {
  const Arrangement grid(diagram);
  for (const auto& [from, to] : diagram.edges)
    DrawEdge(grid, diagram.nodes[from], diagram.nodes[to]);
  for (const StateDiagram::Node& node : diagram.nodes) DrawNode(grid, node);
  ImGui::Dummy({0, grid.row_height() * static_cast<float>(diagram.rows) - Em() / 3});
}

}  // namespace tandem::viewer
