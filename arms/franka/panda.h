#pragma once

#include <optional>
#include <string>

#include "arms/driver.h"
#include "arms/franka/library.h"
#include "arms/kinematics.h"

// What the driver knows of the one arm that speaks its protocol. It does not rely on a scenario's
// URDF, which may describe another.
namespace tandem::arms::franka {

/// How far a joint may be from a trajectory's start. The control loop makes up the difference.
inline constexpr double kStartTolerance = 1e-3;

/// The joints, their limits and the flange, with the base as the world and no tool.
[[nodiscard]] const Kinematics& PandaKinematics();

/// One limit of every joint.
[[nodiscard]] Joints PandaLimits(double JointLimits::* limit);

/// Why a Panda in `state` must not follow `trajectory`, or nothing if it may.
[[nodiscard]] std::optional<std::string> FindReasonToRefuse(const Trajectory& trajectory,
                                                            const ArmState& state);

}  // namespace tandem::arms::franka
