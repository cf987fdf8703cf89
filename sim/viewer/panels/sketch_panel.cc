#include "sim/viewer/panels/sketch_panel.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

struct GroundToScreen {
  ImVec2 centre;
  float scale;  // Pixels a metre.

  [[nodiscard]] ImVec2 operator()(float x, float y) const { return centre + scale * ImVec2(x, y); }
};

void DrawGround(const observed::Sketch& ground, const GroundToScreen& at) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(at(-ground.width() / 2, -ground.height() / 2),
                       at(ground.width() / 2, ground.height() / 2), Ink(ground.colour()), Em() / 4);
  for (const observed::Sketch::Stroke& stroke : ground.markings()) {
    for (int i = 0; i + 1 < stroke.points_size(); i += 2) {
      canvas.PathLineTo(at(stroke.points(i), stroke.points(i + 1)));
    }
    canvas.PathStroke(Ink(palette::kText, 170), 0, std::max(Em() / 12, 1.0F));
  }
}

void DrawFigure(const Observed<observed::Figure>& figure, const GroundToScreen& at, bool clicked,
                Desk& desk) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 centre = at(figure->x(), figure->y());
  const float radius = std::max(at.scale * figure->radius(), Em() / 5);
  if (figure->has_heading()) {
    const ImVec2 ahead(std::cos(figure->heading()), std::sin(figure->heading()));
    canvas.AddLine(centre, centre + 1.7F * radius * ahead, Ink(figure->colour()), radius / 3);
  }
  canvas.AddCircleFilled(centre, radius, Ink(figure->colour()));
  if (figure.key == desk.agent) canvas.AddCircle(centre, 1.35F * radius, Ink(palette::kText), 0, 2);
  {
    const UsingFont font(Font::kSmall);
    DrawCentred(centre, figure->label(), palette::kBackground);
  }
  Mark("in the world: " + figure.key, centre,
       fmt::format("{:.1f},{:.1f}", figure->x(), figure->y()));
  const ImVec2 reach(radius, radius);
  if (clicked && ImGui::IsMouseHoveringRect(centre - reach, centre + reach) &&
      desk.session.board().Find<observed::Mind>(figure.key)) {
    desk.Choose(figure.key);
  }
}

}  // namespace

void DrawSketchPanel(Desk& desk) {
  const Board& board = desk.session.board();
  const auto ground = board.Find<observed::Sketch>();
  if (!ground) return;
  const auto caption = board.Find<observed::SketchCaption>();
  const std::string words = caption ? (*caption)->text() : "";
  Text(words);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const GroundToScreen at{ImGui::GetCursorScreenPos() + 0.5F * room,
                          std::min(room.x / (*ground)->width(), room.y / (*ground)->height())};
  if (!(at.scale > 0) || !std::isfinite(at.scale)) return;
  const bool clicked = ImGui::InvisibleButton("world", room);
  Mark("world", words);
  DrawGround(ground->payload, at);
  // The small ones last, so that none is hidden.
  auto figures = board.All<observed::Figure>();
  std::ranges::stable_sort(figures, std::greater(),
                           [](const auto& each) { return each->radius(); });
  for (const auto& figure : figures) DrawFigure(figure, at, clicked, desk);
}

}  // namespace tandem::viewer
