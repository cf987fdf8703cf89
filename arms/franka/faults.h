#pragma once

#include <optional>
#include <string>

#include "arms/driver.h"
#include "arms/franka/library.h"

// Every fault of a Panda, and its words.
namespace tandem::arms::franka {

/// A fault, with what happened apart from what to do.
struct Trouble {
  std::string error;
  std::string cause;
  std::string cure;

  [[nodiscard]] Fault fault() const;
};

/// What keeps an arm that the driver is not moving from taking a motion, if anything does. It goes
/// by the mode, because the error flags clear while a reflex still holds.
[[nodiscard]] std::optional<Trouble> TroubleOf(const RobotState& state);

[[nodiscard]] Trouble ArmTrouble(const Error& error, const Settings& settings);
[[nodiscard]] Trouble ToolTrouble(const std::string& what, const Settings& settings);

[[nodiscard]] Trouble NoRealtimeKernel();
[[nodiscard]] Trouble NoRealtimePriority();
[[nodiscard]] Trouble LatePackets();
[[nodiscard]] Trouble ArmMoved();
/// The driver's own program has ended or stalled, as `what` says.
[[nodiscard]] Trouble DriverTrouble(const std::string& what);

/// Whether the arm can clear it with nobody's help.
[[nodiscard]] bool IsReflex(const Trouble& trouble);

}  // namespace tandem::arms::franka
