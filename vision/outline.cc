#include "vision/outline.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include <Eigen/Geometry>

namespace tandem::vision {
namespace {

using Eigen::Vector2d;

constexpr double kWholeTurn = 2 * std::numbers::pi;
// As a share of the radius. A circle misses a hexagon by 0.038.
constexpr double kLeastDifference = 0.025;

// Positive if the way from `a` through `b` to `c` turns left.
double Bend(const Vector2d& a, const Vector2d& b, const Vector2d& c) {
  return (b - a).x() * (c - a).y() - (b - a).y() * (c - a).x();
}

double DistanceToSide(const Vector2d& p, const Vector2d& from, const Vector2d& to) {
  const Vector2d side = to - from;
  const double share = side.isZero(0) ? 0 : side.dot(p - from) / side.squaredNorm();
  return (from + std::clamp(share, 0.0, 1.0) * side - p).norm();
}

// The root mean square distance to `other` from the edge of `one`, once that is turned and scaled.
double Difference(const Polygon& one, const Polygon& other, double turn, double scale) {
  const int points_a_side = 1 + 96 / static_cast<int>(one.size());
  const Eigen::Matrix2d moved = scale * Eigen::Rotation2Dd(turn).matrix();
  double sum = 0;
  double length = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    const Vector2d side = one[(i + 1) % one.size()] - one[i];
    for (int j = 0; j < points_a_side; ++j) {
      const double miss = DepthIn(other, moved * (one[i] + side * (j + 0.5) / points_a_side));
      sum += side.norm() * miss * miss;
      length += side.norm();
    }
  }
  return std::sqrt(sum / length);
}

int SymmetryOf(const Polygon& outline) {
  constexpr int kMostTurns = 12;
  const auto repeats = [&](int turns) {
    return Difference(outline, outline, kWholeTurn / turns, 1) < kLeastDifference;
  };
  if (repeats(kMostTurns - 1) && repeats(kMostTurns) && repeats(7)) return 0;
  int turns = kMostTurns;
  while (turns > 1 && !repeats(turns)) --turns;
  return turns;
}

// The two as one, if they share a side and make something convex.
std::vector<int> Joined(std::vector<int> one, std::vector<int> other, const Polygon& outline) {
  for (std::size_t i = 0; i < one.size(); ++i, std::ranges::rotate(one, one.begin() + 1)) {
    const auto shared = std::ranges::find(other, one.back());
    if (shared == other.end()) continue;
    std::ranges::rotate(other, shared);
    if (other.back() != one.front()) continue;
    one.insert(one.end(), other.begin() + 1, other.end() - 1);
    Polygon corners;
    for (const int corner : one) corners.push_back(outline[corner]);
    return IsConvex(corners) ? one : std::vector<int>();
  }
  return {};
}

}  // namespace

double SignedArea(std::span<const Vector2d> outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += Bend(outline[0], outline[i - 1], outline[i]);
  }
  return twice / 2;
}

Vector2d CentroidOf(const Polygon& outline) {
  Vector2d sum = Vector2d::Zero();
  for (std::size_t i = 2; i < outline.size(); ++i) {
    sum +=
        Bend(outline[0], outline[i - 1], outline[i]) * (outline[0] + outline[i - 1] + outline[i]);
  }
  return sum / (6 * SignedArea(outline));
}

bool CrossesItself(const Polygon& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vector2d& a = outline[i];
    const Vector2d& b = outline[(i + 1) % outline.size()];
    for (std::size_t j = 1; j < i; ++j) {
      const Vector2d& c = outline[j - 1];
      const Vector2d& d = outline[j];
      if (Bend(a, b, c) * Bend(a, b, d) < 0 && Bend(c, d, a) * Bend(c, d, b) < 0) return true;
    }
  }
  return false;
}

bool IsConvex(std::span<const Vector2d> outline) {
  constexpr double kRounding = 1e-12;
  const std::size_t n = outline.size();
  for (std::size_t i = 0; i < n; ++i) {
    if (Bend(outline[i], outline[(i + 1) % n], outline[(i + 2) % n]) < -kRounding) return false;
  }
  return true;
}

double DepthIn(const Polygon& outline, const Vector2d& point) {
  double distance = std::numeric_limits<double>::infinity();
  bool inside = false;
  const Vector2d* from = &outline.back();
  for (const Vector2d& to : outline) {
    distance = std::min(distance, DistanceToSide(point, *from, to));
    const bool rises = to.y() > point.y();
    if ((from->y() > point.y()) != rises && (Bend(*from, to, point) > 0) == rises) inside = !inside;
    from = &to;
  }
  return inside ? distance : -distance;
}

Vector2d DeepestPointIn(const Polygon& outline) {
  constexpr int kSteps = 40;
  constexpr double kPullOfTheCentroid = 0.02;  // Of two points as deep, it takes the more central.
  Eigen::AlignedBox2d bounds;
  for (const Vector2d& corner : outline) bounds.extend(corner);
  const Vector2d centroid = CentroidOf(outline);
  const auto merit = [&](const Vector2d& p) {
    return DepthIn(outline, p) - kPullOfTheCentroid * (p - centroid).norm();
  };
  Vector2d best = centroid;
  for (int i = 0; i <= kSteps; ++i) {
    for (int j = 0; j <= kSteps; ++j) {
      const Vector2d p = bounds.min() + bounds.sizes().cwiseProduct(Vector2d(i, j)) / kSteps;
      if (merit(p) > merit(best)) best = p;
    }
  }
  return best;
}

// Clips one ear after another.
std::vector<std::array<int, 3>> Triangulate(std::span<const Vector2d> outline) {
  std::vector<int> left(outline.size());
  std::iota(left.begin(), left.end(), 0);
  const auto is_ear = [&](const Vector2d& a, const Vector2d& b, const Vector2d& c) {
    return Bend(a, b, c) >= 0 && std::ranges::none_of(left, [&](int corner) {
             const Vector2d& p = outline[corner];
             return Bend(a, b, p) > 0 && Bend(b, c, p) > 0 && Bend(c, a, p) >= 0;
           });
  };
  std::vector<std::array<int, 3>> triangles;
  for (std::size_t i = 0; left.size() >= 3 && i < left.size();) {
    const std::size_t tip = (i + 1) % left.size();
    const std::array ear = {left[i], left[tip], left[(i + 2) % left.size()]};
    if (!is_ear(outline[ear[0]], outline[ear[1]], outline[ear[2]])) {
      ++i;
      continue;
    }
    triangles.push_back(ear);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
    i = 0;
  }
  return triangles;
}

std::vector<Polygon> ConvexPartsOf(const Polygon& outline) {
  std::vector<std::vector<int>> parts;
  for (const auto& [a, b, c] : Triangulate(outline)) {
    std::vector<int> part = {a, b, c};
    std::erase_if(parts, [&](const std::vector<int>& other) {
      std::vector<int> both = Joined(part, other, outline);
      if (both.empty()) return false;
      part = std::move(both);
      return true;
    });
    parts.push_back(std::move(part));
  }
  std::vector<Polygon> polygons;
  for (const std::vector<int>& part : parts) {
    Polygon& polygon = polygons.emplace_back();
    for (const int corner : part) polygon.push_back(outline[corner]);
  }
  return polygons;
}

// It keeps the corner that is furthest from the outline so far, until none is far.
Polygon Simplified(Polygon outline, double tolerance, std::size_t most) {
  const Vector2d centroid = CentroidOf(outline);
  const auto from_centroid = [&](const Vector2d& p) { return (p - centroid).norm(); };
  std::ranges::rotate(outline, std::ranges::max_element(outline, {}, from_centroid));
  std::vector<std::size_t> kept = {0, outline.size()};
  while (kept.size() <= most) {
    std::pair<double, std::size_t> furthest(0, 0);
    for (std::size_t side = 1; side < kept.size(); ++side) {
      const Vector2d& from = outline[kept[side - 1]];
      const Vector2d& to = outline[kept[side] % outline.size()];
      for (std::size_t i = kept[side - 1] + 1; i < kept[side]; ++i) {
        furthest = std::max(furthest, {DistanceToSide(outline[i], from, to), i});
      }
    }
    if (furthest.first <= tolerance) break;
    kept.insert(std::ranges::upper_bound(kept, furthest.second), furthest.second);
  }
  Polygon simple;
  for (std::size_t i = 0; i + 1 < kept.size(); ++i) simple.push_back(outline[kept[i]]);
  return simple;
}

Shape ShapeFrom(std::string name, Polygon outline) {
  if (SignedArea(outline) < 0) std::ranges::reverse(outline);
  const Vector2d centroid = CentroidOf(outline);
  double radius = 0;
  for (const Vector2d& corner : outline) radius = std::max(radius, (corner - centroid).norm());
  for (Vector2d& corner : outline) corner = (corner - centroid) / radius;
  const int symmetry = SymmetryOf(outline);
  return {std::move(name), std::move(outline), symmetry};
}

bool AreAlike(const Shape& one, const Shape& other) {
  constexpr int kTurns = 180;
  const double scale = std::sqrt(SignedArea(other.outline) / SignedArea(one.outline));
  const int turns = other.symmetry == 0 ? 1 : kTurns / other.symmetry;
  for (int i = 0; i < turns; ++i) {
    const double turn = kWholeTurn * i / kTurns;
    if (Difference(one.outline, other.outline, turn, scale) < kLeastDifference) return true;
  }
  return false;
}

}  // namespace tandem::vision
