#include "scenarios/launcher/reader/place_reader.h"

#include <cmath>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"
#include "scenarios/launcher/reader/geometry_reader.h"

namespace tandem::launcher {
namespace {

using robot::Place;

constexpr double kDefaultPlaceSize = 0.2;
constexpr double kDefaultPitch = 0.12;
constexpr double kHeightOfTray = 0.004;
constexpr double kGapBetweenPieces = 0.01;
constexpr int kLeastPixelsAcross = 20;

robot::Range ReadRange(const Setting& setting) {
  const Eigen::Vector2d ends = ReadNumbers(setting);
  if (ends[0] > ends[1]) setting.Fail("this range runs backwards", "write it as [least, most]");
  return {ends[0], ends[1]};
}

Eigen::AlignedBox2d GroundOf(const Place& place) {
  constexpr double kTouching = 1e-6;
  return robot::Grown(AreaOf(place), (place.bin ? robot::kWallThickness : 0) - kTouching);
}

class PlaceReader {
 public:
  PlaceReader(robot::Cell& cell, Problems& problems) : cell_(cell), problems_(problems) {}

  // Every place must suit every piece that the cell may be fed.
  void NotePieces(const Section& feeder) {
    const robot::Range range = DiametersOf(ReadFeeder(feeder));
    diameters_ = fed_ ? robot::Range{std::min(diameters_.min, range.min),
                                     std::max(diameters_.max, range.max)}
                      : range;
    fed_ = true;
  }

  void AddFeeder(const std::string& name, const Section& section) {
    Place place = Locate(name, section);
    place.feeder = ReadFeeder(section);
    const Setting at = section.Required("at");
    if (2 * place.feeder->scatter + DiametersOf(*place.feeder).max > place.size.minCoeff()) {
      problems_.Add(section.Optional("scatter").value_or(at), "pieces would stick out of " + name,
                    "give it less scatter, or a larger size", place.p_WP);
    }
    Add(std::move(place), at);
  }

  void AddPlace(const std::string& name, const Section& section) {
    Add(Locate(name, section), section.Required("at"));
  }

  void AddBin(const std::string& name, const Section& section) {
    Place place = Locate(name, section);
    place.bin = {ReadShapeName(section.Required("shape"))};
    section.Read("wall_height", place.bin->wall_height);
    Add(std::move(place), section.Required("at"));
  }

  void AddTray(const std::string& name, const Section& section) {
    const Setting at = section.Required("at");
    const std::vector<Setting> orders = section.Items("order");
    Eigen::Array2d grid(std::max<std::size_t>(orders.size(), 1), 1);
    if (const auto given = section.Optional("grid")) {
      grid << given->Items()[0].Integer(), given->Items()[1].Integer();
      if (grid.prod() < static_cast<double>(orders.size())) {
        given->Fail(name + " has fewer slots than its order has items", "make its grid larger");
      }
    }
    double pitch = std::max(kDefaultPitch, spot());
    section.Read("pitch", pitch);
    const robot::Table plate = AddPlate(name, at, TurnedLike(at, pitch * grid).cwiseAbs());
    for (int i = 0; i < grid.prod(); ++i) {
      const Eigen::Array2d cell(std::fmod(i, grid.x()), std::floor(i / grid.x()));
      Place slot{.name = fmt::format("{}_{}", name, i + 1),
                 .p_WP = plate.p_WT,
                 .size = Eigen::Vector2d::Constant(pitch),
                 .tray = name};
      slot.p_WP.head<2>() += TurnedLike(at, pitch * (cell - (grid - 1) / 2));
      if (i < std::ssize(orders)) slot.order = ReadOrder(Section(orders[i]));
      Add(std::move(slot), at);
    }
  }

 private:
  [[nodiscard]] double spot() const { return diameters_.max + kGapBetweenPieces; }

  [[nodiscard]] std::string ReadShapeName(const Setting& setting) const {
    std::vector<std::string> names = NamesOf(robot::PieceShapes());
    for (const robot::OwnShape& shape : cell_.shapes) names.push_back(shape.name);
    return setting.OneOf(names, "shape");
  }

  [[nodiscard]] robot::Feeder ReadFeeder(const Section& section) const {
    const std::vector<vision::Shape> known = robot::PieceShapes(cell_);
    robot::Feeder feeder;
    for (const Setting& shape : section.Items("shapes")) {
      const vision::Shape* found = FindNamed(known, ReadShapeName(shape));
      if (found == nullptr)
        shape.Fail("this shape cannot be simulated", "give it an outline or a mesh");
      feeder.shapes.push_back(*found);
    }
    if (feeder.shapes.empty()) {
      for (const char* name : {"square", "circle", "triangle"}) {
        feeder.shapes.push_back(*FindNamed(known, name));
      }
    }
    for (const Setting& colour : section.Items("colours"))
      feeder.colours.push_back(colour.Choice());
    if (const auto range = section.Optional("diameter")) feeder.diameter = ReadRange(*range);
    if (const auto range = section.Optional("height")) feeder.height = ReadRange(*range);
    section.Read("scatter", feeder.scatter);
    section.Read("delay", feeder.delay);
    if (const auto by_hand = section.Optional("by_hand")) feeder.by_hand = by_hand->Truth();
    return feeder;
  }

  [[nodiscard]] robot::Range DiametersOf(const robot::Feeder& feeder) const {
    robot::Range range = feeder.diameter;
    for (const vision::Shape& shape : feeder.shapes) {
      if (const robot::OwnShape* own = FindNamed(cell_.shapes, shape.name)) {
        range = {std::min(range.min, 2 * own->radius), std::max(range.max, 2 * own->reach)};
      }
    }
    return range;
  }

  [[nodiscard]] robot::Order ReadOrder(const Section& section) const {
    robot::Order order;
    if (const auto shape = section.Optional("shape")) order.shape = ReadShapeName(*shape);
    if (const auto colour = section.Optional("colour")) order.colour = colour->Choice();
    if (const auto angle = section.Optional("angle")) order.angle = ReadAngle(*angle);
    return order;
  }

  [[nodiscard]] static Place Locate(const std::string& name, const Section& section) {
    const auto size = section.Optional("size");
    return {.name = name,
            .p_WP = ReadPoint(section.Required("at")),
            .size = size ? ReadExtent(*size) : Eigen::Vector2d::Constant(kDefaultPlaceSize)};
  }

  robot::Table AddPlate(const std::string& name, const Setting& at, const Eigen::Vector2d& size) {
    robot::Table plate{name, ReadPoint(at), size};
    const robot::Table* table = robot::FindTableUnder(AreaOf(plate), cell_.tables);
    if (table == nullptr || table->kind != robot::Table::Kind::kTable) {
      problems_.Add(at, name + " is not on a table", "all of it must be on one table", plate.p_WT);
    } else {
      plate.p_WT.z() = table->p_WT.z();
      plate.flaw = table->flaw;
    }
    plate.p_WT.z() += kHeightOfTray;
    plate.kind = robot::Table::Kind::kTray;
    return cell_.tables.emplace_back(std::move(plate));
  }

  void Add(Place place, const Setting& at) {
    const std::string& name = place.name;
    if (FindNamed(cell_.places, name) != nullptr) {
      at.Fail("there is already a place called " + name,
              "feeders, bins, slots and places share their names");
    }
    if (name == robot::kElsewhere || name == "any") {
      at.Fail("no place can be called " + name, "plans have another use for that word");
    }
    place.spot = spot();
    Settle(place, at);
    if (place.size.minCoeff() < place.spot) {
      problems_.Add(at, name + " is too small for the largest piece",
                    fmt::format("make its size at least {:g} m each way", place.spot), place.p_WP);
    }
    ChooseCamera(place, at);
    CheckApart(place, at);
    cell_.places.push_back(std::move(place));
  }

  void Settle(Place& place, const Setting& at) {
    const robot::Table* table = robot::FindTableUnder(AreaOf(place), cell_.tables);
    if (table == nullptr || (place.bin && table->kind != robot::Table::Kind::kTable)) {
      return problems_.Add(at, place.name + " is not on a table", "all of it must be on one table",
                           place.p_WP);
    }
    place.p_WP.z() = table->p_WT.z();
    place.flaw = table->flaw;
    place.v_W = table->v_W;
  }

  [[nodiscard]] double PixelsAcross(const Place& place, const robot::Camera& camera) const {
    return diameters_.min * camera.model.fx / (camera.model.X_WC.inverse() * place.p_WP).z();
  }

  // Of the fixed ones that see all of it, and finely enough if any does, the most nearly overhead.
  void ChooseCamera(Place& place, const Setting& at) {
    const auto is_coarse = [&](const robot::Camera& camera) {
      return !place.bin && std::round(PixelsAcross(place, camera)) < kLeastPixelsAcross;
    };
    const auto demerit = [&](const robot::Camera* camera) {
      return std::pair(is_coarse(*camera),
                       (camera->model.X_WC.translation() - place.p_WP).head<2>().norm());
    };
    const robot::Camera* best = nullptr;
    const robot::Camera* rider = nullptr;
    std::string hint = "move it, or add a camera over it, or raise one";
    for (const robot::Camera& camera : cell_.cameras) {
      if (camera.mount) rider = &camera;
      if (camera.mount || !IsInView(place, camera.model)) continue;
      if (const robot::Obstacle* screen = FindScreen(place, camera.model, cell_.obstacles)) {
        hint = fmt::format("the obstacle {} hides it from {}", screen->name, camera.name);
      } else if (best == nullptr || demerit(&camera) < demerit(best)) {
        best = &camera;
      }
    }
    if (rider != nullptr && (best == nullptr || is_coarse(*best))) best = rider;
    if (best != nullptr) place.camera = best->name;
    if (place.feeder && place.moves()) return;  // Its pieces are seen further down the belt.
    if (best == nullptr) {
      problems_.Add(at, "no camera sees all of " + place.name, hint, place.p_WP);
    } else if (!best->mount && is_coarse(*best)) {
      problems_.Add(at,
                    fmt::format("the smallest piece on {} is only {:.0f} pixels across to {}",
                                place.name, PixelsAcross(place, *best), best->name),
                    fmt::format("the detector needs {}: lower the camera, or raise its resolution",
                                kLeastPixelsAcross),
                    place.p_WP);
    }
  }

  void CheckApart(const Place& place, const Setting& at) {
    constexpr double kHeadroom = 0.06;
    const Eigen::AlignedBox2d ground = GroundOf(place);
    const auto object = [&](const std::string& other) {
      problems_.Add(at, place.name + " overlaps " + other,
                    "move one; a bin's walls stand 8 mm outside its size", place.p_WP);
    };
    for (const Place& other : cell_.places) {
      if (ground.intersects(GroundOf(other))) object(other.name);
    }
    const Eigen::AlignedBox3d space(
        Eigen::Vector3d(ground.min().x(), ground.min().y(), place.p_WP.z() + 1e-6),
        Eigen::Vector3d(ground.max().x(), ground.max().y(), place.p_WP.z() + kHeadroom));
    for (const arms::Obstacle& body :
         robot::FurnitureOf({.tables = cell_.tables, .obstacles = cell_.obstacles})) {
      if (space.intersects(body.box)) object(body.name);
    }
  }

  robot::Cell& cell_;
  Problems& problems_;
  robot::Range diameters_ = robot::Feeder().diameter;
  bool fed_ = false;
};

}  // namespace

void ReadPlaces(const Section& scenario, robot::Cell& cell, Problems& problems) {
  PlaceReader reader(cell, problems);
  problems.ReadEach(scenario.Named("feeders"), [&](const std::string&, const Setting& feeder) {
    reader.NotePieces(Section(feeder));
  });
  for (const auto& kind :
       {std::pair("feeders", &PlaceReader::AddFeeder), std::pair("places", &PlaceReader::AddPlace),
        std::pair("bins", &PlaceReader::AddBin), std::pair("trays", &PlaceReader::AddTray)}) {
    problems.ReadEach(scenario.Named(kind.first),
                      [&](const std::string& name, const Setting& part) {
                        (reader.*kind.second)(name, Section(part));
                      });
  }
}

Setting::Entries ReadPlaceNames(const Section& section, const std::string& key,
                                const robot::Cell& cell) {
  std::vector<std::string> known = NamesOf(cell.places);
  for (const robot::Table& table : cell.tables) {
    if (table.kind == robot::Table::Kind::kTray) known.push_back(table.name);
  }
  Setting::Entries places;
  for (const Setting& item : section.Among(key, known, "place")) {
    const std::string name = item.Text();
    for (const Place& place : cell.places) {
      if (place.name == name || place.tray == name) places.emplace_back(place.name, item);
    }
  }
  return places;
}

}  // namespace tandem::launcher
