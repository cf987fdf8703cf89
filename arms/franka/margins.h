#pragma once

// How the Panda's limits are shared out. A motion gets less than all, so that there is room to
// brake in a bend, and beyond that to return to the path after late packets.
namespace tandem::arms::franka {

/// Shares of each joint's limit.
struct Shares {
  double acceleration;
  double jerk;
};

inline constexpr Shares kCruising = {.acceleration = 0.8, .jerk = 0.5};
inline constexpr Shares kBraking = {.acceleration = 0.9, .jerk = 0.35};  ///< Its jerk is on top.
inline constexpr Shares kUtmost = {.acceleration = 0.99, .jerk = 0.9};
inline constexpr double kUtmostSpeed = 0.99;

/// In m/s. The arm allows its tool 1.7, which the planner does not know.
inline constexpr double kCruisingFlangeSpeed = 1.55;

/// Without commands the arm keeps its acceleration, and gives up at the 20th. Its speed must stay
/// within the limit for that long, and for the cycles that easing off then takes.
inline constexpr double kCoastingTime = 0.022;

}  // namespace tandem::arms::franka
