#include "arms/mesh.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>

#include <Eigen/Eigenvalues>

namespace tandem::arms {
namespace {

using Eigen::Vector3d;
using Face = std::vector<Vector3d>;  // Flat and convex.
using Surface = std::vector<Face>;

TriangleMesh MergedOnGrid(const TriangleMesh& mesh, float pitch) {
  TriangleMesh merged;
  std::map<std::array<long, 3>, int> cells;
  std::vector<int> numbers;
  std::vector<float> counts;
  for (const Eigen::Vector3f& p : mesh.vertices) {
    const std::array cell = {std::lround(p.x() / pitch), std::lround(p.y() / pitch),
                             std::lround(p.z() / pitch)};
    const int number = cells.try_emplace(cell, cells.size()).first->second;
    merged.vertices.resize(cells.size(), Eigen::Vector3f::Zero());
    counts.resize(cells.size());
    merged.vertices[number] += (p - merged.vertices[number]) / ++counts[number];
    numbers.push_back(number);
  }
  std::set<std::array<int, 3>> triangles;
  for (const auto& [i, j, k] : mesh.triangles) {
    std::array corners = {numbers[i], numbers[j], numbers[k]};
    if (std::set(corners.begin(), corners.end()).size() < 3) continue;
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    triangles.insert(corners);
  }
  merged.triangles.assign(triangles.begin(), triangles.end());
  return merged;
}

double VolumeOf(const Capsule& capsule) {
  const double r = capsule.radius;
  return std::numbers::pi * r * r * ((capsule.b - capsule.a).norm() + 4 * r / 3);
}

// As columns. Each face counts by its size, so that a finely meshed screw does not decide them.
Eigen::Matrix3d PrincipalAxesOf(const Surface& surface) {
  Eigen::Matrix3d second_moment = Eigen::Matrix3d::Zero();
  Vector3d first_moment = Vector3d::Zero();
  double total = std::numeric_limits<double>::min();
  for (const Face& face : surface) {
    const double weight = (face[1] - face[0]).cross(face[2] - face[0]).norm();
    for (const Vector3d& p : face) {
      second_moment += weight * p * p.transpose();
      first_moment += weight * p;
      total += weight;
    }
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect((second_moment - first_moment * first_moment.transpose() / total) / total);
  return solver.eigenvectors();
}

Capsule CapsuleAlong(const Vector3d& axis, const std::vector<Vector3d>& points) {
  constexpr int kSteps = 60;
  constexpr double kSlack = 1.02;  // A little more girth shortens the ends by a lot.
  const auto across = [&](const Vector3d& p) -> Vector3d { return p - axis.dot(p) * axis; };
  // Ever shorter steps toward the farthest point close in on the centre of the least circle.
  Vector3d centre = across(points.front());
  const auto off_axis = [&](const Vector3d& p) { return (across(p) - centre).squaredNorm(); };
  for (int step = 2; step < kSteps; ++step) {
    centre += (across(*std::ranges::max_element(points, {}, off_axis)) - centre) / step;
  }
  const double radius =
      kSlack * std::sqrt(off_axis(*std::ranges::max_element(points, {}, off_axis)));
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const Vector3d& p : points) {
    const double cap = std::sqrt(radius * radius - off_axis(p));
    low = std::min(low, axis.dot(p) + cap);
    high = std::max(high, axis.dot(p) - cap);
  }
  if (low > high) low = high = (low + high) / 2;
  return {centre + low * axis, centre + high * axis, radius};
}

Capsule OneCapsuleAround(const Surface& surface) {
  std::vector<Vector3d> points;
  for (const Face& face : surface) points.insert(points.end(), face.begin(), face.end());
  const Eigen::Matrix3d axes = PrincipalAxesOf(surface);
  return std::ranges::min({CapsuleAlong(axes.col(0), points), CapsuleAlong(axes.col(1), points),
                           CapsuleAlong(axes.col(2), points)},
                          {}, VolumeOf);
}

// What lies where `normal.dot(p)` is below `level`.
Surface Clipped(const Surface& surface, const Vector3d& normal, double level) {
  Surface kept;
  for (const Face& face : surface) {
    Face part;
    for (std::size_t i = 0; i < face.size(); ++i) {
      const Vector3d& next = face[(i + 1) % face.size()];
      const double here = normal.dot(face[i]) - level;
      const double there = normal.dot(next) - level;
      if (here <= 0) part.push_back(face[i]);
      if (here * there < 0) part.emplace_back(face[i] + (next - face[i]) * here / (here - there));
    }
    if (part.size() >= 3) kept.push_back(std::move(part));
  }
  return kept;
}

// Cuts the surface across its length for as long as two capsules are slimmer than one.
void AddCapsulesAround(const Surface& surface, int cuts_left, std::vector<Capsule>& capsules) {
  constexpr double kWorthACut = 0.93;
  const Capsule whole = OneCapsuleAround(surface);
  const Vector3d axis = PrincipalAxesOf(surface).col(2);
  const double middle = axis.dot(whole.a + whole.b) / 2;
  const std::array halves = {Clipped(surface, axis, middle), Clipped(surface, -axis, -middle)};
  if (cuts_left == 0 || halves[0].empty() || halves[1].empty()) return capsules.push_back(whole);

  std::vector<Capsule> parts;
  for (const Surface& half : halves) AddCapsulesAround(half, cuts_left - 1, parts);
  double mean_radius = 0;
  for (const Capsule& part : parts) mean_radius += part.radius / static_cast<double>(parts.size());
  if (mean_radius > kWorthACut * whole.radius) parts = {whole};
  capsules.insert(capsules.end(), parts.begin(), parts.end());
}

}  // namespace

void Append(const TriangleMesh& part, const Vector3d& scale, TriangleMesh& whole) {
  const auto first = static_cast<int>(whole.vertices.size());
  for (const Eigen::Vector3f& p : part.vertices) {
    whole.vertices.emplace_back(p.cwiseProduct(scale.cast<float>()));
  }
  for (auto [i, j, k] : part.triangles) {
    if (scale.prod() < 0) std::swap(j, k);  // A mirror turns a surface inside out.
    whole.triangles.push_back({first + i, first + j, first + k});
  }
}

TriangleMesh Coarsened(const TriangleMesh& mesh, std::size_t most_triangles) {
  Eigen::AlignedBox3f bounds;
  for (const Eigen::Vector3f& p : mesh.vertices) bounds.extend(p);
  TriangleMesh coarse = mesh;
  float pitch = std::max(bounds.diagonal().norm() / 200, 1e-6F);
  for (; coarse.triangles.size() > most_triangles; pitch *= 1.3F) {
    coarse = MergedOnGrid(coarse, pitch);
  }
  return coarse;
}

std::vector<Capsule> CapsulesAround(const TriangleMesh& mesh) {
  constexpr int kMostCuts = 2;
  Surface surface;
  for (const auto& triangle : mesh.triangles) {
    Face& face = surface.emplace_back();
    for (const int corner : triangle) face.emplace_back(mesh.vertices[corner].cast<double>());
  }
  std::vector<Capsule> capsules;
  if (!surface.empty()) AddCapsulesAround(surface, kMostCuts, capsules);
  return capsules;
}

}  // namespace tandem::arms
