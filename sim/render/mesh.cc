#include "sim/render/mesh.h"

#include <cmath>
#include <numbers>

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
  for (int i = 1; i + 1 < corners; ++i) {
    mesh.triangles.push_back({0, i + 1, i});
    mesh.triangles.push_back({top, top + i, top + i + 1});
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

}  // namespace tandem::sim
