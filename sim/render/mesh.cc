#include "sim/render/mesh.h"

#include <cmath>
#include <numbers>

#include "vision/outline.h"

namespace tandem::sim {
namespace {

struct Ring {
  double scale;
  double z;
};

// Joins copies of `outline`, from the bottom up, and closes both ends.
Mesh Loft(std::span<const Eigen::Vector2d> outline, std::span<const Ring> rings) {
  Mesh mesh;
  for (const Ring& ring : rings) {
    for (const Eigen::Vector2d& corner : outline) {
      const Eigen::Vector3d p(ring.scale * corner.x(), ring.scale * corner.y(), ring.z);
      mesh.vertices.emplace_back(p.cast<float>());
    }
  }
  const int corners = static_cast<int>(outline.size());
  const int top = static_cast<int>(mesh.vertices.size()) - corners;
  for (int here = 0; here < top; ++here) {
    const int next = here - here % corners + (here + 1) % corners;
    mesh.triangles.push_back({here, next, next + corners});
    mesh.triangles.push_back({here, next + corners, here + corners});
  }
  for (const auto& [i, j, k] : vision::Triangulate(outline)) {
    mesh.triangles.push_back({i, k, j});
    mesh.triangles.push_back({top + i, top + j, top + k});
  }
  return mesh;
}

Mesh Extrude(std::span<const Eigen::Vector2d> outline, double height) {
  return Loft(outline, std::array<Ring, 2>{{{1, -height / 2}, {1, height / 2}}});
}

std::vector<Eigen::Vector2d> Circle(double radius, int sectors) {
  std::vector<Eigen::Vector2d> outline;
  for (int i = 0; i < sectors; ++i) {
    const double angle = 2 * std::numbers::pi * i / sectors;
    outline.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
  }
  return outline;
}

Mesh Tessellate(const arms::Visual::Box& box, int /*sectors*/) {
  const double x = box.size.x() / 2;
  const double y = box.size.y() / 2;
  return Extrude(std::array<Eigen::Vector2d, 4>{{{x, y}, {-x, y}, {-x, -y}, {x, -y}}},
                 box.size.z());
}

Mesh Tessellate(const arms::Visual::Cylinder& cylinder, int sectors) {
  return Extrude(Circle(cylinder.radius, sectors), cylinder.length);
}

Mesh Tessellate(const arms::Visual::Sphere& sphere, int sectors) {
  const int count = sectors / 2;
  std::vector<Ring> rings;
  for (int i = 0; i < count; ++i) {
    const double latitude = std::numbers::pi * ((i + 0.5) / count - 0.5);
    rings.push_back({std::cos(latitude), sphere.radius * std::sin(latitude)});
  }
  return Loft(Circle(sphere.radius, sectors), rings);
}

Mesh Tessellate(const arms::Visual::Mesh& mesh, int /*sectors*/) { return {*mesh}; }

}  // namespace

Mesh Prism(std::span<const Eigen::Vector2d> outline, double height, const Eigen::Vector3d& colour) {
  Mesh mesh = Extrude(outline, height);
  mesh.colour = colour.cast<float>();
  return mesh;
}

Mesh MeshOf(const Eigen::AlignedBox3d& box, const Eigen::Vector3d& colour) {
  return MeshOf({arms::Visual::Box{box.sizes()},
                 Eigen::Isometry3d(Eigen::Translation3d(box.center())), colour});
}

Mesh MeshOf(const arms::Visual& visual, int sectors) {
  Mesh mesh =
      std::visit([&](const auto& shape) { return Tessellate(shape, sectors); }, visual.shape);
  for (Eigen::Vector3f& p : mesh.vertices) p = (visual.X_LV * p.cast<double>()).cast<float>();
  mesh.colour = visual.colour.cast<float>();
  return mesh;
}

std::vector<Mesh> MeshesOfForearm(const arms::Capsule& forearm) {
  constexpr double kHand = 0.17;
  const Eigen::Vector3d skin(0.87, 0.60, 0.47);
  const Eigen::Vector3d along = forearm.b - forearm.a;
  const Eigen::Isometry3d X_WF =
      Eigen::Translation3d(forearm.b) *
      Eigen::AngleAxisd(std::atan2(along.y(), along.x()), Eigen::Vector3d::UnitZ());
  const double length = along.norm() - kHand;
  return {MeshOf({arms::Visual::Box{{kHand, 0.08, 0.025}},
                  X_WF * Eigen::Translation3d(-kHand / 2, 0, 0), skin}),
          MeshOf({arms::Visual::Cylinder{0.03, length},
                  X_WF * Eigen::Translation3d(-kHand - length / 2, 0, 0) *
                      Eigen::AngleAxisd(std::numbers::pi / 2, Eigen::Vector3d::UnitY()),
                  skin})};
}

}  // namespace tandem::sim
