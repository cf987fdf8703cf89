#include "agents/robot/behaviours/grasp.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "agents/robot/cell/layout.h"
#include "arms/hand.h"
#include "vision/outline.h"

namespace tandem::robot {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
namespace hand = arms::hand;

constexpr double kLeastRoom = 0.002;
constexpr double kAmpleRoom = 0.01;  // More than a camera is wrong by.

const double kFingerRadius = std::hypot(hand::kFingerBreadth, hand::kFingerThickness) / 2;
constexpr double kOpenFinger = hand::FingerAt(hand::kOpening, 1);

Vector3d OnPlan(const Vector2d& p) { return {p.x(), p.y(), 0}; }
Vector2d DirectionAt(double angle) { return {std::cos(angle), std::sin(angle)}; }

// Convex, and in W. A piece of no known shape might be anything within its circle.
vision::Polygon FootprintOf(const vision::Detection& piece,
                            const std::vector<vision::Shape>& shapes) {
  const vision::Shape* shape = FindNamed(shapes, piece.shape);
  if (shape == nullptr) shape = FindNamed(vision::BuiltInShapes(), "circle");
  vision::Polygon corners;
  for (const Vector2d& corner : shape->outline) {
    corners.emplace_back(piece.p_WP.head<2>() +
                         Eigen::Rotation2Dd(piece.yaw) * (piece.radius * corner));
  }
  return vision::IsConvex(corners) ? corners : vision::ConvexHull(corners);
}

// All that the fingers pass through, between being open and being `width` apart.
class FingerSweep {
 public:
  FingerSweep(const Grasp& grasp, double width) {
    const Vector2d out = DirectionAt(grasp.across);
    const double closed = std::min(width / 2 + kFingerRadius, kOpenFinger);
    for (const int side : {-1, 1}) {
      fingers_.push_back({OnPlan(grasp.p_WG + side * closed * out),
                          OnPlan(grasp.p_WG + side * kOpenFinger * out), kFingerRadius});
    }
  }

  [[nodiscard]] double RoomTo(std::span<const arms::Obstacle> walls) const {
    double room = kAmpleRoom;
    for (const arms::Obstacle& wall : walls) {
      room = std::min(room, DistanceTo(Eigen::AlignedBox3d(OnPlan(wall.box.min().head<2>()),
                                                           OnPlan(wall.box.max().head<2>()))));
    }
    return room;
  }

  [[nodiscard]] double RoomTo(std::span<const vision::Detection> pieces,
                              const std::vector<vision::Shape>& shapes) const {
    double room = kAmpleRoom;
    for (const vision::Detection& piece : pieces) {
      const vision::Polygon corners = FootprintOf(piece, shapes);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const arms::Capsule edge{OnPlan(corners[i]), OnPlan(corners[(i + 1) % corners.size()])};
        room = std::min(room, DistanceTo(edge));
      }
    }
    return room;
  }

 private:
  template <class Thing>
  [[nodiscard]] double DistanceTo(const Thing& thing) const {
    return std::min(Distance(fingers_[0], thing), Distance(fingers_[1], thing));
  }

  std::vector<arms::Capsule> fingers_;
};

// The angles at which a squeeze turns the piece no further: square on to an edge. For a piece of no
// known shape, that is most likely across its long axis.
std::vector<double> SteadyAngles(const vision::Detection& piece, const vision::Polygon& corners) {
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  if (piece.shape == vision::kUnknownShape) return {piece.yaw + kQuarterTurn, piece.yaw};
  std::vector<double> angles;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vector2d edge = corners[(i + 1) % corners.size()] - corners[i];
    angles.push_back(std::atan2(edge.y(), edge.x()) + kQuarterTurn);
  }
  return angles;
}

}  // namespace

std::vector<Grasp> FindGrasps(const vision::Detection& piece,
                              std::span<const vision::Detection> neighbours,
                              std::span<const arms::Obstacle> walls,
                              const std::vector<vision::Shape>& shapes) {
  struct Candidate {
    Grasp grasp;
    double room;
    double width;
  };
  const Vector2d p_WP = piece.p_WP.head<2>();
  const vision::Polygon corners = FootprintOf(piece, shapes);
  std::vector<Candidate> candidates;
  for (const double across : SteadyAngles(piece, corners)) {
    const Vector2d out = DirectionAt(across);
    Range span;
    for (const Vector2d& corner : corners) {
      const double reach = out.dot(corner - p_WP);
      span = {std::min(span.min, reach), std::max(span.max, reach)};
    }
    const double width = span.max - span.min;
    const Grasp grasp{p_WP + (span.min + span.max) / 2 * out, across};
    const FingerSweep sweep(grasp, width);
    const double room = std::min(
        {(hand::kOpening - width) / 2, sweep.RoomTo(walls), sweep.RoomTo(neighbours, shapes)});
    if (room >= kLeastRoom) candidates.push_back({grasp, room, width});
  }
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& c) { return std::pair(-c.room, c.width); });
  std::vector<Grasp> grasps;
  for (const Candidate& candidate : candidates) grasps.push_back(candidate.grasp);
  return grasps;
}

Vector2d FindRoomForCup(const vision::Detection& piece, double cup_radius,
                        const std::vector<vision::Shape>& shapes) {
  constexpr double kWorthAnOffset = 0.001;
  const vision::Shape* shape = FindNamed(shapes, piece.shape);
  if (shape == nullptr || shape->symmetry > 2) return Vector2d::Zero();
  const double at_centroid = piece.radius * vision::DepthIn(shape->outline, Vector2d::Zero());
  if (at_centroid >= cup_radius + 2 * kLeastRoom) return Vector2d::Zero();
  const Vector2d deepest = vision::DeepestPointIn(shape->outline);
  if (piece.radius * vision::DepthIn(shape->outline, deepest) < at_centroid + kWorthAnOffset) {
    return Vector2d::Zero();
  }
  return Eigen::Rotation2Dd(piece.yaw) * (piece.radius * deepest);
}

std::optional<double> FindRoomToOpen(const Vector3d& p_WS, std::span<const arms::Obstacle> walls,
                                     const IsBare& is_bare) {
  // Spots are on a square grid, so the diagonals have the most room.
  for (const int eighths : {1, 3, 0, 2}) {
    const double across = eighths * std::numbers::pi / 4;
    const Vector3d finger = OnPlan(kOpenFinger * DirectionAt(across));
    if (FingerSweep({p_WS.head<2>(), across}, 0).RoomTo(walls) >= kLeastRoom &&
        is_bare(p_WS + finger, kFingerRadius) && is_bare(p_WS - finger, kFingerRadius)) {
      return across;
    }
  }
  return std::nullopt;
}

}  // namespace tandem::robot
