#pragma once

#include <optional>
#include <string>

#include "agents/platform/call_client.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/devices/guard.h"
#include "arms/driver.h"

namespace tandem::robot {

/// An arm on the hub, from its agent's side. Each task ends when its command has been carried out,
/// and leaves `state` up to date.
class ArmLink {
 public:
  using Result = std::optional<Objection>;

  ArmLink(CallClient& calls, const std::string& arm);

  /// As of the last reply. Empty until there has been one.
  [[nodiscard]] const arms::ArmState& state() const { return state_; }

  Task<Result> Read() { return Command(wire::ArmRequest::READ); }
  /// What the piece that it is next to take was seen to be.
  void Expect(wire::Label label) { label_ = std::move(label); }
  /// That of the piece that it holds, even if an earlier agent took it.
  [[nodiscard]] const wire::Label& label() const { return label_; }
  Task<Result> Grip() { return Command(wire::ArmRequest::GRIP); }
  Task<Result> Release() { return Command(wire::ArmRequest::RELEASE); }
  /// Ends when the arm has no fault, and may move. A real one waits for its operator.
  Task<Result> Recover() { return Command(wire::ArmRequest::RECOVER); }
  /// Cancelling the task brakes the arm.
  Task<Result> Follow(const arms::Trajectory& trajectory, arms::Until until);
  /// Follows it to its end, and objects if the arm is stopped short.
  Task<Result> Travel(const arms::Trajectory& trajectory);
  /// Makes a motion under way end as `kStopped`.
  void Stop();

 private:
  Task<Result> Command(wire::ArmRequest::Command command);
  Task<Result> Call(wire::ArmRequest request);

  CallClient& calls_;
  std::string address_;
  arms::ArmState state_;
  wire::Label label_;
};

}  // namespace tandem::robot
