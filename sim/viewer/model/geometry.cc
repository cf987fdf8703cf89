#include "sim/viewer/model/geometry.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "vision/outline.h"

namespace tandem::viewer {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using Eigen::Vector3f;

constexpr float kCosOfGentleBend = 0.72F;  // Just under 45 degrees.

std::uint8_t ToByte(double share) {
  return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
}

}  // namespace

void Geometry::Add(const Geometry& part, const Eigen::Isometry3d& X_GM) {
  const Eigen::Isometry3f X = X_GM.cast<float>();
  const auto offset = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), part.vertices.begin(), part.vertices.end());
  for (Vertex& vertex : std::span(vertices).subspan(offset)) {
    vertex.position = X * vertex.position;
    vertex.normal = X.linear() * vertex.normal;
  }
  indices.insert(indices.end(), part.indices.begin(), part.indices.end());
  for (std::uint32_t& index : std::span(indices).last(part.indices.size())) index += offset;
}

// Möller and Trumbore's test, for the faces that are turned to the ray.
std::optional<double> Geometry::Intersect(const Ray& ray) const {
  std::optional<double> nearest;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vector3d a = vertices[indices[i]].position.cast<double>();
    const Vector3d ab = vertices[indices[i + 1]].position.cast<double>() - a;
    const Vector3d ac = vertices[indices[i + 2]].position.cast<double>() - a;
    const Vector3d p = ray.direction().cross(ac);
    const Vector3d q = (ray.origin() - a).cross(ab);
    const double determinant = ab.dot(p);
    const double u = (ray.origin() - a).dot(p);
    const double v = ray.direction().dot(q);
    if (determinant <= 0 || u < 0 || v < 0 || u + v > determinant) continue;
    const double distance = ac.dot(q) / determinant;
    if (distance > 0 && (!nearest || distance < *nearest)) nearest = distance;
  }
  return nearest;
}

Geometry Shade(const sim::Mesh& mesh) {
  std::vector<Vector3f> normals;
  std::vector<std::vector<Vector3f>> around(mesh.vertices.size());  // Each weighted by its angle.
  for (const auto& triangle : mesh.triangles) {
    const auto corner = [&](int i) -> const Vector3f& { return mesh.vertices[triangle[i % 3]]; };
    normals.push_back((corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized());
    for (int i = 0; i < 3; ++i) {
      const Vector3f one = corner(i + 1) - corner(i);
      const Vector3f other = corner(i + 2) - corner(i);
      around[triangle[i]].emplace_back(normals.back() *
                                       std::atan2(one.cross(other).norm(), one.dot(other)));
    }
  }

  Geometry shaded;
  const std::array colour = {ToByte(mesh.colour.x()), ToByte(mesh.colour.y()),
                             ToByte(mesh.colour.z()), ToByte(1)};
  std::vector<std::vector<std::uint32_t>> copies(mesh.vertices.size());
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const int corner : mesh.triangles[i]) {
      Vector3f normal = Vector3f::Zero();
      for (const Vector3f& other : around[corner]) {
        if (other.normalized().dot(normals[i]) > kCosOfGentleBend) normal += other;
      }
      normal.normalize();
      const auto same = std::ranges::find_if(copies[corner], [&](std::uint32_t copy) {
        return shaded.vertices[copy].normal.isApprox(normal);
      });
      if (same != copies[corner].end()) {
        shaded.indices.push_back(*same);
        continue;
      }
      shaded.indices.push_back(copies[corner].emplace_back(shaded.vertices.size()));
      shaded.vertices.push_back({mesh.vertices[corner], normal, colour});
    }
  }
  return shaded;
}

Geometry Fill(robot::Outline outline, double z, Colour colour, double opacity) {
  if (vision::SignedArea(outline) < 0) std::ranges::reverse(outline);
  const auto [red, green, blue] = ChannelsOf(colour);
  Geometry filled;
  for (const Vector2d& p : outline) {
    filled.vertices.push_back({Vector3d(p.x(), p.y(), z).cast<float>(),
                               Vector3f::UnitZ(),
                               {red, green, blue, ToByte(opacity)}});
  }
  for (const std::array<int, 3>& triangle : vision::Triangulate(outline)) {
    filled.indices.insert(filled.indices.end(), triangle.begin(), triangle.end());
  }
  return filled;
}

Geometry Trace(const robot::Outline& outline, double z, double width, Colour colour) {
  Geometry traced;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vector2d& from = outline[i];
    const Vector2d& to = outline[(i + 1) % outline.size()];
    const Vector2d along = (to - from).normalized() * width / 2;
    const Vector2d across(-along.y(), along.x());
    traced.Add(Fill(
        {from - along - across, to + along - across, to + along + across, from - along + across}, z,
        colour));
  }
  return traced;
}

}  // namespace tandem::viewer
