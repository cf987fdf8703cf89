#include "scenarios/launcher/cell_reader.h"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/camera_reader.h"

namespace tandem::launcher {
namespace {

using robot::Cell;
using robot::Place;

constexpr double kFarthest = 25;
constexpr double kDegree = std::numbers::pi / 180;
constexpr double kDefaultPlaceSize = 0.2;
constexpr double kGapBetweenPieces = 0.01;
constexpr int kLeastPixelsAcross = 20;

Eigen::Vector2d ReadPair(const Setting& setting, double least, double most) {
  const std::vector<Setting> items = setting.Items(2, 2);
  return {items[0].Length(least, most), items[1].Length(least, most)};
}

robot::Range ReadRange(const Setting& setting, double least, double most) {
  const Eigen::Vector2d ends = ReadPair(setting, least, most);
  if (ends[0] > ends[1]) setting.Fail("this range runs backwards", "write it as [least, most]");
  return {ends[0], ends[1]};
}

const robot::Table* FindTableUnder(const Eigen::AlignedBox2d& area,
                                   const std::vector<robot::Table>& tables) {
  constexpr double kRounding = 1e-9;
  const robot::Table* highest = nullptr;
  for (const robot::Table& table : tables) {
    const Eigen::Vector2d half = table.size.array() / 2 + kRounding;
    const Eigen::AlignedBox2d top(table.p_WT.head<2>() - half, table.p_WT.head<2>() + half);
    if (top.contains(area) && (highest == nullptr || table.p_WT.z() > highest->p_WT.z())) {
      highest = &table;
    }
  }
  return highest;
}

// Of the cameras that see all of it, the one most nearly overhead.
const robot::Camera* FindBestCamera(const Place& place, const std::vector<robot::Camera>& cameras) {
  const auto offset = [&](const robot::Camera& camera) {
    return (camera.model.X_WC.translation() - place.p_WP).head<2>().norm();
  };
  const robot::Camera* best = nullptr;
  for (const robot::Camera& camera : cameras) {
    if (IsInView(place, camera.model) && (best == nullptr || offset(camera) < offset(*best))) {
      best = &camera;
    }
  }
  return best;
}

void CheckApart(const Place& place, const Setting& at, const std::vector<Place>& others) {
  const auto footprint = [](const Place& of) {
    constexpr double kTouching = 1e-6;
    const double wall = (of.bin ? robot::kWallThickness : 0) - kTouching;
    return Eigen::AlignedBox2d(AreaOf(of).min().array() - wall, AreaOf(of).max().array() + wall);
  };
  for (const Place& other : others) {
    if (footprint(place).intersects(footprint(other))) {
      at.Fail(place.name + " overlaps " + other.name,
              "move one; a bin's walls stand 8 mm outside its size");
    }
  }
}

void CheckResolution(const Place& place, const Setting& at, const robot::Camera& camera,
                     double smallest) {
  const double pixels = smallest * camera.model.fx / (camera.model.X_WC.inverse() * place.p_WP).z();
  if (std::round(pixels) < kLeastPixelsAcross) {
    at.Fail(fmt::format("the smallest piece on {} is only {:.0f} pixels across to {}", place.name,
                        pixels, camera.name),
            fmt::format("the detector needs {}: lower the camera, or raise its resolution",
                        kLeastPixelsAcross));
  }
}

// @param diameters Those of all the pieces that the cell may be fed.
Place& AddPlace(const std::string& name, const Section& section, robot::Range diameters, Cell& cell,
                std::optional<robot::Bin> bin = {}) {
  const double spot = diameters.max + kGapBetweenPieces;
  const Setting at = section.Required("at");
  if (robot::FindNamed(cell.places, name) != nullptr) {
    at.Fail("there is already a place called " + name,
            "feeders, bins and places share their names");
  }
  if (name == robot::kElsewhere) {
    at.Fail("no place can be called " + name, "that is what plans call the rest of the tables");
  }
  const auto size = section.Optional("size");
  Place place{.name = name,
              .size = size ? ReadPair(*size, 0, 2) : Eigen::Vector2d::Constant(kDefaultPlaceSize),
              .spot = spot,
              .bin = std::move(bin)};
  if (place.size.minCoeff() < spot) {
    size.value_or(at).Fail(name + " is too small for the largest piece",
                           fmt::format("make its size at least {:g} m each way", spot));
  }
  place.p_WP << ReadPair(at, -kFarthest, kFarthest), 0;
  const robot::Table* table = FindTableUnder(AreaOf(place), cell.tables);
  if (table == nullptr) at.Fail(name + " is not on a table", "all of it must be on one table");
  place.p_WP.z() = table->p_WT.z();
  place.flaw = table->flaw;

  const robot::Camera* camera = FindBestCamera(place, cell.cameras);
  if (camera == nullptr) {
    at.Fail("no camera sees all of " + name, "move it, or add a camera over it, or raise one");
  }
  place.camera = camera->name;
  if (!place.bin) CheckResolution(place, at, *camera, diameters.min);
  CheckApart(place, at, cell.places);
  return cell.places.emplace_back(std::move(place));
}

vision::Shape ReadShape(const Setting& setting) {
  const std::vector<vision::Shape>& shapes = robot::PieceShapes();
  return *robot::FindNamed(shapes, setting.OneOf(robot::NamesOf(shapes), "shape"));
}

Section FeederSection(const Setting& setting) {
  return {setting, {"at", "size", "shapes", "diameter", "height", "scatter", "delay"}};
}

// The ranges are those in which the detector finds pieces and the planner clears them.
robot::Feeder ReadFeeder(const Section& section) {
  robot::Feeder feeder;
  if (const auto shapes = section.Optional("shapes")) {
    for (const Setting& shape : shapes->Items(1)) feeder.shapes.push_back(ReadShape(shape));
  } else {
    for (const char* name : {"square", "circle", "triangle"}) {
      feeder.shapes.push_back(*robot::FindNamed(vision::BuiltInShapes(), name));
    }
  }
  if (const auto range = section.Optional("diameter"))
    feeder.diameter = ReadRange(*range, 0.04, 0.09);
  if (const auto range = section.Optional("height")) feeder.height = ReadRange(*range, 0.01, 0.05);
  if (const auto scatter = section.Optional("scatter")) feeder.scatter = scatter->Length(0, 1);
  if (const auto delay = section.Optional("delay")) feeder.delay = delay->Seconds(0, 3600);
  return feeder;
}

void ReadPlaces(const Section& scenario, Cell& cell) {
  std::optional<robot::Range> fed;
  for (const auto& [name, setting] : scenario.Named("feeders")) {
    const robot::Range range = ReadFeeder(FeederSection(setting)).diameter;
    fed = fed ? robot::Range{std::min(fed->min, range.min), std::max(fed->max, range.max)} : range;
  }
  const robot::Range diameters = fed.value_or(robot::Feeder().diameter);

  for (const auto& [name, setting] : scenario.Named("feeders")) {
    const Section section = FeederSection(setting);
    Place& place = AddPlace(name, section, diameters, cell);
    place.feeder = ReadFeeder(section);
    if (2 * place.feeder->scatter + place.feeder->diameter.max > place.size.minCoeff()) {
      section.Optional("scatter").value_or(setting).Fail("pieces would stick out of " + name,
                                                         "give it less scatter, or a larger size");
    }
  }
  for (const auto& [name, setting] : scenario.Named("places")) {
    AddPlace(name, Section(setting, {"at", "size"}), diameters, cell);
  }
  for (const auto& [name, setting] : scenario.Named("bins")) {
    const Section section(setting, {"at", "size", "shape", "wall_height"});
    robot::Bin bin{ReadShape(section.Required("shape")).name};
    if (const auto wall = section.Optional("wall_height"))
      bin.wall_height = wall->Length(0.002, 0.05);
    AddPlace(name, section, diameters, cell, bin);
  }
}

robot::Table ReadTable(const std::string& name, const Setting& setting) {
  const Section section(setting, {"at", "size", "flaws"});
  robot::Table table{name, ReadPoint(section.Required("at"), {}),
                     ReadPair(section.Required("size"), 0.05, 2 * kFarthest)};
  if (const auto given = section.Optional("flaws")) {
    const Section flaws(*given, {"shift", "turn"});
    if (const auto turn = flaws.Optional("turn")) {
      table.flaw.translate(table.p_WT).rotate(ReadTurn(*turn, 3 * kDegree)).translate(-table.p_WT);
    }
    if (const auto shift = flaws.Optional("shift"))
      table.flaw.pretranslate(ReadShift(*shift, 0.02));
  }
  return table;
}

}  // namespace

Eigen::Vector3d ReadPoint(const Setting& setting) { return ReadShift(setting, kFarthest); }

Eigen::Vector3d ReadPoint(const Setting& setting, const std::vector<robot::Table>& tables) {
  if (setting.Items(2, 3).size() == 3) return ReadPoint(setting);
  const Eigen::Vector2d point = ReadPair(setting, -kFarthest, kFarthest);
  const robot::Table* table = FindTableUnder(Eigen::AlignedBox2d(point), tables);
  return {point.x(), point.y(), table != nullptr ? table->p_WT.z() : 0};
}

Eigen::Vector3d ReadShift(const Setting& setting, double most) {
  const std::vector<Setting> items = setting.Items(3, 3);
  return {items[0].Length(-most, most), items[1].Length(-most, most), items[2].Length(-most, most)};
}

Eigen::Matrix3d ReadTurn(const Setting& setting, double most) {
  const std::vector<Setting> items = setting.Items(3, 3);
  const Eigen::Vector3d turn(items[0].Angle(-most, most), items[1].Angle(-most, most),
                             items[2].Angle(-most, most));
  return Eigen::AngleAxisd(turn.norm(), turn.normalized()).matrix();
}

robot::Outline ReadOutline(const Setting& setting) {
  constexpr std::size_t kMostCorners = 100;
  robot::Outline outline;
  for (const Setting& corner : setting.Items(3, kMostCorners)) {
    outline.push_back(ReadPair(corner, -kFarthest, kFarthest));
  }
  return outline;
}

Eigen::AngleAxisd ReadYaw(const Section& section) {
  const auto yaw = section.Optional("yaw");
  return {yaw ? yaw->Angle(-360 * kDegree, 360 * kDegree) : 0, Eigen::Vector3d::UnitZ()};
}

Cell ReadFurniture(const Section& scenario) {
  Cell cell;
  for (const auto& [name, setting] : scenario.Named("tables")) {
    cell.tables.push_back(ReadTable(name, setting));
  }
  for (const auto& [name, setting] : scenario.Named("cameras")) {
    cell.cameras.push_back(ReadCamera(name, setting));
  }
  ReadPlaces(scenario, cell);
  for (const auto& [name, setting] : scenario.Named("zones")) {
    cell.zones.push_back({name, ReadOutline(Section(setting, {"outline"}).Required("outline"))});
  }
  return cell;
}

}  // namespace tandem::launcher
