#include "scenarios/launcher/reader/cell_reader.h"

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/reader/camera_reader.h"
#include "scenarios/launcher/reader/geometry_reader.h"
#include "scenarios/launcher/reader/place_reader.h"
#include "scenarios/launcher/reader/shape_reader.h"

namespace tandem::launcher {
namespace {

robot::Table ReadTable(const std::string& name, const Section& section) {
  robot::Table table{name, ReadPoint(section.Required("at")), ReadExtent(section.Required("size"))};
  if (const auto given = section.Optional("flaws")) {
    const Section flaws(*given);
    if (const auto turn = flaws.Optional("turn")) {
      table.flaw.translate(table.p_WT).rotate(ReadTurn(*turn)).translate(-table.p_WT);
    }
    if (const auto shift = flaws.Optional("shift")) {
      table.flaw.pretranslate(Eigen::Vector3d(ReadNumbers(*shift)));
    }
  }
  return table;
}

robot::Table ReadConveyor(const std::string& name, const Section& section,
                          const std::vector<robot::Table>& tables) {
  constexpr double kHeightOfBelt = 0.005;
  constexpr double kSlowest = 0.02;  // Any slower, and a piece would be taken to be at rest.
  const Setting at = section.Required("at");
  const Setting velocity = section.Required("velocity");
  robot::Table conveyor{.name = name,
                        .p_WT = ReadPoint(at, tables),
                        .size = ReadExtent(section.Required("size")),
                        .kind = robot::Table::Kind::kConveyor,
                        .v_W = ReadVector(velocity)};
  if (at.Items().size() == 2) conveyor.p_WT.z() += kHeightOfBelt;
  if (conveyor.v_W.prod() != 0 || conveyor.v_W.norm() < kSlowest) {
    velocity.Fail("a belt runs along x or along y, at 20 to 150 mm/s", "as in [60mm/s, 0]");
  }
  return conveyor;
}

void AddSurface(robot::Table table, const Setting& at, robot::Cell& cell, Problems& problems) {
  constexpr double kTouching = 1e-6;
  for (const robot::Table& other : cell.tables) {
    const bool is_level = std::abs(other.p_WT.z() - table.p_WT.z()) < kTouching;
    const Eigen::AlignedBox2d shared =
        robot::Grown(AreaOf(table), -kTouching).intersection(AreaOf(other));
    if (!is_level || shared.isEmpty()) continue;
    problems.Add(at, TopOf(table).name + " overlaps " + TopOf(other).name,
                 "move one, or make it smaller; they may touch",
                 {shared.center().x(), shared.center().y(), table.p_WT.z()});
  }
  cell.tables.push_back(std::move(table));
}

void AddObstacle(const std::string& name, const Section& section, robot::Cell& cell,
                 Problems& problems) {
  constexpr double kTouching = 1e-6;
  const Setting at = section.Required("at");
  robot::Obstacle obstacle{name, ReadPoint(at, cell.tables), ReadNumbers(section.Required("size"))};
  obstacle.size.head<2>() = ReadExtent(section.Required("size"));
  const Eigen::AlignedBox3d box = BodyOf(obstacle).box;
  for (const arms::Obstacle& other : FurnitureOf(cell)) {
    const Eigen::AlignedBox3d shared = box.intersection(other.box);
    if (shared.sizes().minCoeff() < kTouching) continue;
    problems.Add(at, BodyOf(obstacle).name + " overlaps " + other.name,
                 "move it, or make it smaller; they may touch", shared.center());
  }
  cell.obstacles.push_back(std::move(obstacle));
}

}  // namespace

robot::Cell ReadFurniture(const Section& scenario, const Installation& installation,
                          Problems& problems) {
  robot::Cell cell;
  const auto each = [&](const char* kind, const auto& read) {
    problems.ReadEach(scenario.Named(kind), [&](const std::string& name, const Setting& setting) {
      read(name, Section(setting));
    });
  };
  each("tables", [&](const std::string& name, const Section& table) {
    AddSurface(ReadTable(name, table), table.Required("at"), cell, problems);
  });
  const std::vector<robot::Table> tables = cell.tables;
  each("conveyors", [&](const std::string& name, const Section& conveyor) {
    AddSurface(ReadConveyor(name, conveyor, tables), conveyor.Required("at"), cell, problems);
  });
  each("obstacles", [&](const std::string& name, const Section& obstacle) {
    AddObstacle(name, obstacle, cell, problems);
  });
  problems.ReadEach(scenario.Named("shapes"), [&](const std::string& name, const Setting& shape) {
    cell.shapes.push_back(ReadShape(name, shape, cell, installation));
  });
  std::vector<std::string> arms;
  for (const auto& [name, arm] : scenario.Named("arms")) arms.push_back(name);
  each("cameras", [&](const std::string& name, const Section& camera) {
    cell.cameras.push_back(ReadCamera(name, camera, arms));
  });
  ReadPlaces(scenario, cell, problems);
  each("zones", [&](const std::string& name, const Section& zone) {
    cell.zones.push_back({name, ReadOutline(zone.Required("outline"))});
  });
  return cell;
}

}  // namespace tandem::launcher
