#pragma once

#include "arms/franka/library.h"
#include "arms/franka/reference.h"

namespace tandem::arms::franka {

/// Makes commands that the arm will accept. It judges each against the last that it took, which
/// after late packets is one of its own making, so the limiter starts from what the state echoes.
class Limiter {
 public:
  Limiter();

  /// The reference's next point if the arm is on it, and otherwise a step on the way back to it.
  [[nodiscard]] Joints Steer(const RobotState& state, const Reference& reference) const noexcept;

 private:
  Joints speed_;
  Joints acceleration_;
  Joints jerk_;
};

}  // namespace tandem::arms::franka
