#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/emulator/control_box.h"
#include "sim/emulator/emulator.h"
#include "sim/emulator/port.h"
#include "sim/emulator/sensors.h"
#include "sim/emulator/tool.h"

namespace tandem::emulator {

/// One arm of a world as its clients meet it: the control box and the tool, each behind its port.
class Robot {
 public:
  /// `world` must outlive it.
  Robot(sim::World& world, const Station& station, Pace pace);

  /// Catches up with the world, if that has stepped, and with the injections that are due.
  void Observe();
  void Watch(Poller& poller) const;
  /// Deals with what clients have sent, and keeps them supplied with states while no cycle runs.
  void Serve(const Poller& poller);
  /// Runs one cycle of the control box, and sends the state that comes of it.
  void Tick();
  /// Aims the simulated joints for the world's next step.
  void Actuate();
  /// Ends the motion as the robot does when commands stop coming.
  void GiveUpOnClient();

  void Inject(const Injection& injection);

  [[nodiscard]] std::size_t arm() const { return number_; }
  [[nodiscard]] const ControlBox& box() const { return box_; }
  [[nodiscard]] bool busy() const { return box_.busy() || (tool_ && tool_->busy()); }
  /// When an injection next begins or ends.
  [[nodiscard]] Time next_event() const;
  /// How soon `Serve` may have a state to send.
  [[nodiscard]] Duration serving_period() const;

 private:
  void ApplyInjections();
  void SendReplies();
  void KeepAlive();
  void SendArmState();
  void SendToolState(Duration period);

  const sim::World& world_;
  std::size_t number_;
  sim::SimulatedArm& arm_;
  Pace pace_;
  ControlBox box_;
  Sensors sensors_;
  Time observed_at_;
  Port arm_port_;
  WallClock::time_point arm_state_sent_;

  std::unique_ptr<Tool> tool_;
  std::optional<Port> tool_port_;
  WallClock::time_point tool_state_sent_;
  std::uint32_t tool_counter_ = 0;

  std::vector<Injection> planned_;
  std::map<Injection::Kind, Time> suffers_until_;
};

}  // namespace tandem::emulator
