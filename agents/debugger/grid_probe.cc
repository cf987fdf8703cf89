#include "agents/debugger/grid_probe.h"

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

}  // namespace tandem::debugger
