#include "scenarios/launcher/reader/shape_reader.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "agents/robot/behaviours/errand.h"
#include "agents/robot/cell/layout.h"
#include "arms/plugins/plugins.h"
#include "scenarios/launcher/reader/geometry_reader.h"
#include "vision/outline.h"

namespace tandem::launcher {
namespace {

// Those in which the detector finds pieces and the planner clears them.
constexpr robot::Range kDiameters = {0.036, 0.09};
constexpr robot::Range kHeights = {0.00999, 0.05001};

// The loops of edges round the triangles that lie at that height and face up.
std::vector<vision::Polygon> RimsAt(float z, const arms::TriangleMesh& mesh) {
  constexpr float kLevel = 0.0003F;
  using Corner = std::pair<float, float>;  // By place, since two parts may each have a copy of it.
  std::set<std::pair<Corner, Corner>> edges;
  for (const std::array<int, 3>& triangle : mesh.triangles) {
    if (std::ranges::any_of(triangle, [&](int i) { return mesh.vertices[i].z() < z - kLevel; }))
      continue;
    for (int i = 0; i < 3; ++i) {
      const Eigen::Vector3f& a = mesh.vertices[triangle[i]];
      const Eigen::Vector3f& b = mesh.vertices[triangle[(i + 1) % 3]];
      const Corner from(a.x(), a.y());
      const Corner to(b.x(), b.y());
      if (from != to && edges.erase({to, from}) == 0) edges.emplace(from, to);
    }
  }
  std::map<Corner, Corner> next(edges.begin(), edges.end());
  std::vector<vision::Polygon> rims;
  while (!next.empty()) {
    vision::Polygon& rim = rims.emplace_back();
    for (auto edge = next.extract(next.begin()); edge; edge = next.extract(edge.mapped())) {
      rim.emplace_back(edge.key().first, edge.key().second);
    }
  }
  return rims;
}

void TakeOutline(const vision::Polygon& outline, const Setting& source, robot::OwnShape& shape) {
  if (!std::isnormal(vision::SignedArea(outline)) || vision::CrossesItself(outline)) {
    source.Fail("this outline crosses itself, or has no area",
                "give its corners in order, once round");
  }
  static_cast<vision::Shape&>(shape) = vision::ShapeFrom(shape.name, outline);
  const Eigen::Vector2d centroid = vision::CentroidOf(outline);
  for (const Eigen::Vector2d& p : outline)
    shape.radius = std::max(shape.radius, (p - centroid).norm());
  shape.reach = shape.radius;
}

void TakeMesh(const Section& section, const Installation& installation, robot::OwnShape& shape) {
  constexpr std::size_t kMostTrianglesOfAPiece = 1500;
  const Setting file = section.Required("mesh");
  double scale = 1;
  section.Read("scale", scale);
  arms::TriangleMesh mesh;
  try {
    for (const arms::MeshPart& part :
         arms::ReadMeshFile(installation.HelperFolder(), file.Path())) {
      Append(part.mesh, Eigen::Vector3d::Constant(scale), mesh);
    }
  } catch (const std::runtime_error& error) {
    file.Fail(fmt::format("cannot read {}: {}", file.Path().string(), error.what()),
              "give an STL, OBJ, PLY or COLLADA file, by its path from the scenario's folder");
  }
  Eigen::AlignedBox3f bounds;
  for (const Eigen::Vector3f& p : mesh.vertices) bounds.extend(p);
  shape.height = bounds.sizes().z();
  if (shape.height < kHeights.min || shape.height > kHeights.max) {
    file.Fail(fmt::format("this mesh is {:g} m tall, and a piece is 10 to 50 mm", shape.height),
              "z is up; if the file is in millimetres, add `scale: 0.001`");
  }
  const std::vector<vision::Polygon> rims = RimsAt(bounds.max().z(), mesh);
  if (rims.size() != 1 || !(vision::SignedArea(rims[0]) > 0)) {
    file.Fail("the top of this mesh is not one flat face without holes",
              "that face is what the detector knows it by, and what a cup holds; z is up");
  }
  const vision::Polygon outline = vision::Simplified(rims[0], /*tolerance=*/0.0002, /*most=*/48);
  TakeOutline(outline, file, shape);
  const Eigen::Vector2f centroid = vision::CentroidOf(outline).cast<float>();
  for (Eigen::Vector3f& p : mesh.vertices) {
    p -= Eigen::Vector3f(centroid.x(), centroid.y(), bounds.center().z());
    shape.reach = std::max<double>(shape.reach, p.head<2>().norm());
  }
  shape.mesh = std::make_shared<const arms::TriangleMesh>(Coarsened(mesh, kMostTrianglesOfAPiece));
}

void CheckShape(const robot::OwnShape& shape, const Setting& setting, const robot::Cell& cell) {
  if (2 * shape.radius < kDiameters.min || 2 * shape.reach > kDiameters.max) {
    setting.Fail(
        fmt::format("the circle round {} is {:.0f} mm across, and must be {:.0f} to {:.0f}",
                    shape.name, 2e3 * shape.reach, 1e3 * kDiameters.min, 1e3 * kDiameters.max),
        "a number with no unit is in m");
  }
  for (const vision::Shape& other : robot::PieceShapes(cell)) {
    if (other.name == vision::kUnknownShape || !vision::AreAlike(shape, other)) continue;
    setting.Fail(fmt::format("the detector could not tell {} from {}", shape.name, other.name),
                 "it goes by outline, at any size; tell such pieces apart by colour");
  }
}

}  // namespace

robot::OwnShape ReadShape(const std::string& name, const Setting& setting, const robot::Cell& cell,
                          const Installation& installation) {
  if (FindNamed(robot::PieceShapes(), name) != nullptr || name == robot::kUnclearShape ||
      name == "any") {
    setting.Fail("the name " + name + " is taken", "call the shape something else");
  }
  const bool has_mesh = setting.Find("mesh").has_value();
  using Keys = std::vector<std::string>;
  const Section section(setting, has_mesh ? Keys{"outline", "height"} : Keys{"scale"});
  robot::OwnShape shape{{.name = name}};
  if (const auto taught = section.Optional("taught")) shape.taught = taught->Truth();
  if (has_mesh) {
    TakeMesh(section, installation, shape);
  } else if (shape.taught || section.Optional("outline")) {
    TakeOutline(ReadOutline(section.Required("outline")), section.Required("outline"), shape);
    shape.height = section.Required("height").Number();
  }
  if (!shape.outline.empty()) CheckShape(shape, setting, cell);
  return shape;
}

}  // namespace tandem::launcher
