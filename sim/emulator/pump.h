#pragma once

#include "sim/emulator/tool.h"
#include "sim/simulated_arm.h"

namespace tandem::emulator {

/// The Schmalz cobot pump, working the cup of a simulated arm.
class Pump final : public Tool {
 public:
  /// `arm` must outlive it.
  explicit Pump(sim::SimulatedArm& arm) : arm_(arm) {}

  [[nodiscard]] const Dialect& dialect() const override;
  [[nodiscard]] std::string State(std::uint32_t counter) const override;

 private:
  void Start(const Request& request, Time now) override;
  [[nodiscard]] std::optional<Outcome> Continue(std::uint32_t command, Time now) override;
  void SwitchOff();

  sim::SimulatedArm& arm_;
  bool running_ = false;
  bool dropped_off_ = false;
  std::int32_t set_point_mbar_ = 0;
  Time deadline_{};
};

}  // namespace tandem::emulator
