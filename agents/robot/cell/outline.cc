#include "agents/robot/cell/outline.h"

#include <algorithm>

namespace tandem::robot {
namespace {

Eigen::Vector3d OnFloor(const Eigen::Vector2d& p) { return {p.x(), p.y(), 0}; }

double ClearanceOf(const Outline& outline, Side side, const arms::Capsule& capsule, double enough) {
  const Eigen::Vector2d a = capsule.a.head<2>();
  const Eigen::Vector2d b = capsule.b.head<2>();
  if (Contains(outline, a) != (side == Side::kInside)) return -capsule.radius;

  const double reach = capsule.radius + enough;
  const Eigen::AlignedBox2d near(a.cwiseMin(b).array() - reach, a.cwiseMax(b).array() + reach);
  const arms::Capsule shadow{OnFloor(a), OnFloor(b), capsule.radius};
  double clearance = enough;
  const Eigen::Vector2d* from = &outline.back();
  for (const Eigen::Vector2d& to : outline) {
    if (near.intersects(Eigen::AlignedBox2d(from->cwiseMin(to), from->cwiseMax(to)))) {
      clearance = std::min(clearance, Distance(shadow, arms::Capsule{OnFloor(*from), OnFloor(to)}));
    }
    from = &to;
  }
  return clearance;
}

}  // namespace

Eigen::AlignedBox2d BoundsOf(const Outline& outline) {
  Eigen::AlignedBox2d bounds;
  for (const Eigen::Vector2d& corner : outline) bounds.extend(corner);
  return bounds;
}

Outline CornersOf(const Eigen::AlignedBox2d& area) {
  using Box = Eigen::AlignedBox2d;
  return {area.corner(Box::BottomLeft), area.corner(Box::BottomRight), area.corner(Box::TopRight),
          area.corner(Box::TopLeft)};
}

// A ray from a point inside crosses the edge an odd number of times.
bool Contains(const Outline& outline, const Eigen::Vector2d& p_WQ) {
  bool inside = false;
  const Eigen::Vector2d* from = &outline.back();
  for (const Eigen::Vector2d& to : outline) {
    if ((from->y() > p_WQ.y()) != (to.y() > p_WQ.y())) {
      const double share = (p_WQ.y() - from->y()) / (to.y() - from->y());
      if (p_WQ.x() < from->x() + share * (to.x() - from->x())) inside = !inside;
    }
    from = &to;
  }
  return inside;
}

double Clearance(const Outline& outline, Side side, std::span<const arms::LinkCapsule> capsules,
                 double enough) {
  double clearance = enough;
  for (const arms::Capsule& capsule : capsules) {
    clearance = std::min(clearance, ClearanceOf(outline, side, capsule, enough));
  }
  return clearance;
}

}  // namespace tandem::robot
