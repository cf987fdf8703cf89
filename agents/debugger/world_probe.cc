#include "agents/debugger/world_probe.h"

namespace tandem::debugger {

void PublishGrid(const Grid& grid, Publisher& publisher) {
  observed::Grid ground;
  ground.set_width(grid.width());
  ground.set_height(grid.height());
  ground.set_caption(grid.caption());
  for (const auto& [name, colour, solid] : grid.kinds()) {
    observed::Grid::Kind& kind = *ground.add_kinds();
    kind.set_name(name);
    kind.set_colour(colour);
    kind.set_solid(solid);
  }
  publisher.Set("", "", ground);

  std::map<std::string, observed::GridCell> cells;
  const auto cell_at = [&](Square square) -> observed::GridCell& {
    observed::GridCell& cell = cells[std::to_string(square.x) + ',' + std::to_string(square.y)];
    cell.set_x(square.x);
    cell.set_y(square.y);
    return cell;
  };
  for (int index = 0; index < grid.width() * grid.height(); ++index) {
    const Square square{index % grid.width(), index / grid.width()};
    for (Grid::Thing thing = 0; thing < grid.kinds().size(); ++thing) {
      if (grid.Has(thing, square)) cell_at(square).add_things(thing);
    }
  }
  for (const auto& [agent, square] : grid.agents()) cell_at(square).add_agents(agent);
  publisher.SetAll("", cells);
}

void PublishSketch(const Sketch& sketch, Publisher& publisher) {
  observed::Sketch ground;
  ground.set_width(static_cast<float>(sketch.width));
  ground.set_height(static_cast<float>(sketch.height));
  ground.set_colour(sketch.colour);
  for (const std::vector<Sketch::Point>& marking : sketch.markings) {
    observed::Sketch::Stroke& stroke = *ground.add_markings();
    for (const auto [x, y] : marking) {
      stroke.add_points(static_cast<float>(x));
      stroke.add_points(static_cast<float>(y));
    }
  }
  publisher.Set("", "", ground);
  observed::SketchCaption caption;
  caption.set_text(sketch.caption);
  publisher.Set("", "", caption);

  std::map<std::string, observed::Figure> figures;
  for (const auto& [name, figure] : sketch.figures) {
    observed::Figure& shown = figures[name];
    shown.set_x(static_cast<float>(figure.centre.x));
    shown.set_y(static_cast<float>(figure.centre.y));
    shown.set_radius(static_cast<float>(figure.radius));
    shown.set_colour(figure.colour);
    if (figure.heading) shown.set_heading(static_cast<float>(*figure.heading));
    shown.set_label(figure.label);
  }
  publisher.SetAll("", figures);
}

}  // namespace tandem::debugger
