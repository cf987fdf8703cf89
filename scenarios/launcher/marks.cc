#include "scenarios/launcher/marks.h"

#include <algorithm>
#include <numbers>

#include <Eigen/Eigenvalues>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"
#include "scenarios/launcher/output_file.h"
#include "scenarios/launcher/reader/geometry_reader.h"
#include "scenarios/launcher/reader/scenario_keys.h"

namespace tandem::launcher {
namespace {

using Points = std::vector<Eigen::Vector3d>;
using Plane = Eigen::Hyperplane<double, 3>;

constexpr double kSamePoint = 0.03;
constexpr double kHighestMark = 0.15;  // Over where the scenario has the surface.
constexpr std::size_t kMostPointsOnATable = 12;

std::size_t MostPointsOf(const std::string& name, const robot::Cell& cell) {
  const robot::Place* place = FindNamed(cell.places, name);
  if (place == nullptr) return kMostPointsOnATable;
  return place->bin ? 2 : 1;
}

// Nothing unless the points are spread out both ways, and lie roughly level.
std::optional<Plane> PlaneThrough(const Points& points) {
  constexpr double kLeastSpread = 0.02;
  constexpr double kLeastUpright = 0.99;
  if (points.size() < 3) return std::nullopt;
  const auto all = Eigen::Matrix3Xd::Map(points[0].data(), 3, std::ssize(points));
  const Eigen::Vector3d middle = all.rowwise().mean();
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Eigen::Vector3d& point : points) {
    scatter += (point - middle) * (point - middle).transpose() / points.size();
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
  axes.computeDirect(scatter);
  const Eigen::Vector3d normal = axes.eigenvectors().col(0);
  if (axes.eigenvalues()[1] < kLeastSpread * kLeastSpread || std::abs(normal.z()) < kLeastUpright) {
    return std::nullopt;
  }
  return Plane(normal, middle);
}

double HeightOf(const Plane& plane, const Eigen::Vector3d& p_WQ) {
  return p_WQ.z() - plane.signedDistance(p_WQ) / plane.normal().z();
}

std::optional<Eigen::AlignedBox2d> BoxBetween(const Points& corners) {
  if (corners.size() < 2) return std::nullopt;
  Eigen::AlignedBox2d box(corners[0].head<2>());
  box.extend(corners[1].head<2>());
  return box.sizes().minCoeff() >= kSamePoint ? std::optional(box) : std::nullopt;
}

// Each place takes the plane's height. The table, as an obstacle, is level with the lowest.
void Level(robot::Table& table, const Plane& plane, std::vector<robot::Place>& places) {
  const Eigen::AlignedBox3d top = robot::TopOf(table).box;
  std::optional<double> lowest;
  for (robot::Place& place : places) {
    if (top.exteriorDistance(place.p_WP) > 1e-6) continue;
    place.p_WP.z() = HeightOf(plane, place.p_WP);
    lowest = std::min(lowest.value_or(place.p_WP.z()), place.p_WP.z());
  }
  table.p_WT.z() = lowest.value_or(HeightOf(plane, table.p_WT));
}

std::string DescribeMark(const std::string& name, const Points& points, const robot::Cell& cell) {
  if (const robot::Place* place = FindNamed(cell.places, name)) {
    if (!place->bin) {
      return fmt::format("That is the centre of {}, {:.0f} mm from where it was.", name,
                         1e3 * (points[0] - place->p_WP).head<2>().norm());
    }
    const auto box = BoxBetween(points);
    return box ? fmt::format("{} is {:.0f} by {:.0f} mm.", name, 1e3 * box->sizes().x(),
                             1e3 * box->sizes().y())
               : fmt::format("Now mark the opposite corner of {}.", name);
  }
  const auto plane = PlaneThrough(points);
  if (!plane) return fmt::format("Now mark {} elsewhere: it needs three points, far apart.", name);
  const double tilt = std::acos(std::min(1.0, std::abs(plane->normal().z())));
  return fmt::format("By {} points, {} is at z = {:.4f} m in the middle, and tilted by {:.2f} deg.",
                     points.size(), name, HeightOf(*plane, FindNamed(cell.tables, name)->p_WT),
                     tilt * 180 / std::numbers::pi);
}

}  // namespace

Marks::Marks(const std::filesystem::path& scenario, const robot::Cell& cell)
    : file_(FileBeside(scenario)) {
  if (!std::filesystem::exists(file_)) return;
  static const ValueType kType = types::Map(
      {{"format", types::Integer(1, 1000)},
       {"marks", types::Named(types::List(types::List(types::Length(-kFarthest, kFarthest), 3, 3),
                                          1, kMostPointsOnATable))}});
  const Setting root = Setting::Load(ReadSourceFile(file_), kType);
  if (const auto format = root.Find("format"); format && format->Integer() > kFormat) {
    format->Fail("these marks are in a newer format than this Tandem reads", "upgrade Tandem");
  }
  const std::vector<std::string> names = NamesIn(cell);
  for (const auto& [name, points] : Section(root).Named("marks")) {
    if (std::ranges::count(names, name) == 0) {
      points.Fail("the scenario has no table, place or bin called " + name, Suggest(name, names));
    }
    if (points.Items().size() > MostPointsOf(name, cell)) {
      points.Fail(name + " has too many points", "a place has one, and a bin two");
    }
    for (const Setting& point : points.Items()) points_[name].push_back(ReadPoint(point));
  }
}

std::vector<std::string> Marks::NamesIn(const robot::Cell& cell) {
  std::vector<std::string> names = NamesOf(cell.places);
  for (const robot::Table& table : cell.tables) names.push_back(table.name);
  return names;
}

std::string Marks::Add(const std::string& name, const Eigen::Vector3d& p_WM,
                       const robot::Cell& cell) {
  const robot::Place* place = FindNamed(cell.places, name);
  const double height =
      p_WM.z() - (place != nullptr ? place->p_WP : FindNamed(cell.tables, name)->p_WT).z();
  if (height > kHighestMark) {
    throw InputError(
        fmt::format("error: the tool's tip is {:.0f} mm above {}\nhint: guide it down until it "
                    "touches, or correct the table's height in the scenario",
                    1e3 * height, name));
  }
  Points& points = points_[name];
  std::erase_if(points, [&](const auto& old) { return (old - p_WM).norm() < kSamePoint; });
  if (points.size() == MostPointsOf(name, cell)) points.erase(points.begin());
  points.push_back(p_WM);
  Save();
  return fmt::format("Stored ({:.4f}) in {}. {}", fmt::join(p_WM.begin(), p_WM.end(), ", "),
                     file_.string(), DescribeMark(name, points, cell));
}

void Marks::Save() const {
  std::string text = fmt::format(
      "# From `tandem arm mark`: points in the world, in metres.\nformat: {}\nmarks:\n", kFormat);
  for (const auto& [name, points] : points_) {
    text += fmt::format("  {}:\n", name);
    for (const Eigen::Vector3d& point : points) {
      text += fmt::format("    - [{:.5f}]\n", fmt::join(point.begin(), point.end(), ", "));
    }
  }
  ReplaceFile(file_, text);
}

void Marks::Apply(robot::Cell& cell) const {
  if (points_.empty()) return;
  const auto points_of = [this](const std::string& name) {
    return points_.contains(name) ? points_.at(name) : Points();
  };
  for (robot::Place& place : cell.places) {
    const Points points = points_of(place.name);
    if (!place.bin && !points.empty()) place.p_WP.head<2>() = points[0].head<2>();
    if (const auto box = BoxBetween(points)) {
      place.p_WP.head<2>() = box->center();
      place.size = box->sizes();
    }
  }
  for (robot::Table& table : cell.tables) {
    if (const auto plane = PlaneThrough(points_of(table.name))) Level(table, *plane, cell.places);
  }
  for (const robot::Place& place : cell.places) {
    const robot::Camera* camera = FindNamed(cell.cameras, place.camera);
    if (camera == nullptr || camera->mount || IsInView(place, camera->model)) continue;
    throw InputError(fmt::format(
        "{}: error: where it is marked, {} is not all in view of {}\nhint: take it out of this "
        "file, and mark it again",
        file_.string(), place.name, place.camera));
  }
}

}  // namespace tandem::launcher
