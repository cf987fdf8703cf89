#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "arms/collision.h"
#include "vision/detector.h"

// Where a Hand's fingers may go, worked out on the floor plan. An angle is from W's x.
namespace tandem::robot {

struct Grasp {
  Eigen::Vector2d p_WG;  ///< Midway between the two sides that the fingers close on.
  double across;         ///< The angle of the line on which they close.
};

/// The grasps that fit in the Hand, squeeze `piece` without turning it, and keep the open fingers
/// clear of `neighbours` and `walls`. The roomiest come first, and of those the narrowest.
[[nodiscard]] std::vector<Grasp> FindGrasps(const vision::Detection& piece,
                                            std::span<const vision::Detection> neighbours,
                                            std::span<const arms::Obstacle> walls);

/// Says whether a disc on the surface is seen to be bare.
using IsBare = std::function<bool(const Eigen::Vector3d& p_WS, double radius)>;

/// An angle at which the fingers can open fully round a piece that stands on S, if there is one.
[[nodiscard]] std::optional<double> FindRoomToOpen(const Eigen::Vector3d& p_WS,
                                                   std::span<const arms::Obstacle> walls,
                                                   const IsBare& is_bare);

}  // namespace tandem::robot
