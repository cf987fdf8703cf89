#pragma once

#include "arms/tool.h"
#include "sim/emulator/arm_protocol.h"

namespace tandem::emulator {

struct Thresholds {
  Efforts contact;    ///< Past these, contact is reported.
  Efforts collision;  ///< Past these, the arm stops.
};

/// What clients can set in a control box. It outlasts their connections.
struct Settings {
  /// Those of Franka's own examples, with `tool` entered as if in Desk.
  explicit Settings(const arms::Tool& tool);

  /// Carries out one of the setters. An argument that is refused changes nothing.
  [[nodiscard]] Status Apply(const Request& request);

  Mounting mounting;
  Thresholds accelerating;
  Thresholds steady;
  Vector7d stiffness{3000, 3000, 3000, 2500, 2500, 2000, 2000};  ///< Of the joints, in N m/rad.
};

}  // namespace tandem::emulator
