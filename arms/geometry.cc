#include "arms/geometry.h"

#include <algorithm>

namespace tandem::arms {
namespace {

using Eigen::Vector3d;

/// How far from 0 to 1 along `span` lies the point nearest to `offset`, both from the span's start.
double NearestShare(const Vector3d& span, const Vector3d& offset) {
  const double squared_length = span.squaredNorm();
  return squared_length > 0 ? std::clamp(span.dot(offset) / squared_length, 0.0, 1.0) : 0.0;
}

/// From the nearest point of `box` to `point`; zero inside.
Vector3d OffsetFrom(const Eigen::AlignedBox3d& box, const Vector3d& point) {
  return point - point.cwiseMax(box.min()).cwiseMin(box.max());
}

}  // namespace

double Distance(const Capsule& one, const Capsule& other) {
  const Vector3d u = one.b - one.a;
  const Vector3d v = other.b - other.a;
  const Vector3d between = other.a - one.a;

  // Seen along v, the other line is a point, and the nearest place to it on u is a projection.
  // Crossing with v gives that view. Where a segment's end cuts this short, two more projections,
  // there and back, settle on the nearest pair.
  const double first_guess = NearestShare(u.cross(v), between.cross(v));
  const double along_v = NearestShare(v, first_guess * u - between);
  const double along_u = NearestShare(u, between + along_v * v);
  return (between + along_v * v - along_u * u).norm() - one.radius - other.radius;
}

double Distance(const Capsule& capsule, const Eigen::AlignedBox3d& box) {
  constexpr int kHalvings = 30;  // To a nanometre, on a metre of axis.

  // The distance to a box is convex along a line, so its slope tells on which side the least lies.
  const Vector3d span = capsule.b - capsule.a;
  double low = 0;
  double high = 1;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (low + high) / 2;
    const bool receding = OffsetFrom(box, capsule.a + middle * span).dot(span) > 0;
    (receding ? high : low) = middle;
  }
  return OffsetFrom(box, capsule.a + low * span).norm() - capsule.radius;
}

}  // namespace tandem::arms
