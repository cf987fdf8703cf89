#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "arms/collision.h"
#include "vision/detector.h"
#include "vision/shape.h"

// Where a tool may take hold, worked out on the floor plan. An angle is from W's x.
namespace tandem::robot {

struct Grasp {
  Eigen::Vector2d p_WG;  ///< Midway between the two sides that the fingers close on.
  double across;         ///< The angle of the line on which they close.
};

/// The grasps that fit in the Hand, squeeze `piece` without turning it, and keep the open fingers
/// clear of `neighbours` and `walls`. The roomiest come first, and of those the narrowest.
[[nodiscard]] std::vector<Grasp> FindGrasps(
    const vision::Detection& piece, std::span<const vision::Detection> neighbours,
    std::span<const arms::Obstacle> walls,
    const std::vector<vision::Shape>& shapes = vision::BuiltInShapes());

/// From the centroid of `piece` to where a cup of that radius has all its lip on it. That is zero,
/// unless its shape has too little of itself there.
[[nodiscard]] Eigen::Vector2d FindRoomForCup(const vision::Detection& piece, double cup_radius,
                                             const std::vector<vision::Shape>& shapes);

/// Says whether a disc on the surface is seen to be bare.
using IsBare = std::function<bool(const Eigen::Vector3d& p_WS, double radius)>;

/// An angle at which the fingers can open fully round a piece that stands on S, if there is one.
[[nodiscard]] std::optional<double> FindRoomToOpen(const Eigen::Vector3d& p_WS,
                                                   std::span<const arms::Obstacle> walls,
                                                   const IsBare& is_bare);

}  // namespace tandem::robot
