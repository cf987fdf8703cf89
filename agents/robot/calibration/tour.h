#pragma once

#include <optional>

#include "arms/kinematics.h"
#include "arms/trajectory.h"

namespace tandem::robot {

/// The motions that give a camera many views of a calibration board.
class Tour {
 public:
  virtual ~Tour() = default;

  /// The way to another view, or nothing if none can be found. The series is always the same.
  [[nodiscard]] virtual std::optional<arms::Trajectory> Next(const arms::Posture& q_from) = 0;
  /// The way to where the arm started, if there is one.
  [[nodiscard]] virtual std::optional<arms::Trajectory> Back(const arms::Posture& q_from) const = 0;
  /// The pose of what the board is fixed to, in the frame that the camera is fixed in.
  [[nodiscard]] virtual Eigen::Isometry3d BearerAt(const arms::Posture& q) const = 0;
};

}  // namespace tandem::robot
