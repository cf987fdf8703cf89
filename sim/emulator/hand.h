#pragma once

#include "sim/emulator/tool.h"
#include "sim/gripper.h"

namespace tandem::emulator {

/// The Franka Hand's controller, working the fingers of a simulated arm. It starts homed.
class Hand final : public Tool {
 public:
  /// `fingers` must outlive it.
  explicit Hand(sim::Gripper& fingers) : fingers_(fingers) {}

  [[nodiscard]] const Dialect& dialect() const override;
  [[nodiscard]] std::string State(std::uint32_t counter) const override;

 private:
  void Start(const Request& request, Time now) override;
  [[nodiscard]] std::optional<Outcome> Continue(std::uint32_t command, Time now) override;
  [[nodiscard]] bool IsAtWantedWidth() const;

  sim::Gripper& fingers_;
  double least_width_ = 0;  // The range in which the last command counts as a success.
  double most_width_ = 0;
  bool grasping_ = false;
  bool homing_inward_ = false;
};

}  // namespace tandem::emulator
