#pragma once

#include <bitset>
#include <optional>
#include <utility>
#include <vector>

#include "sim/emulator/setpoint.h"
#include "sim/emulator/settings.h"
#include "sim/emulator/tally.h"

namespace tandem::emulator {

/// What an arm's sensors say. Torques and the wrench are those that the arm exerts.
struct Reading {
  Vector7d q = Vector7d::Zero();
  Vector7d tau_gravity = Vector7d::Zero();
  Vector7d tau_external = Vector7d::Zero();
  Vector6d F_O = Vector6d::Zero();  ///< On its surroundings, about the origin of O.
  bool touches_itself = false;
};

/// The rules of a Panda's control box, with no sockets, clock or physics in it.
///
/// Each request gets one reply, and a Move that starts gets a second when it ends. While the arm
/// brakes, requests wait for it to come to rest.
class ControlBox {
 public:
  /// @throws std::invalid_argument unless `arm` has seven joints.
  ControlBox(const arms::Kinematics& arm, const Eigen::VectorXd& q);
  ControlBox(const ControlBox&) = delete;
  ControlBox& operator=(const ControlBox&) = delete;

  void Handle(const Request& request);
  [[nodiscard]] std::vector<Reply> TakeReplies() { return std::exchange(replies_, {}); }

  /// Keeps `command` for the next tick if it answers the latest state. Late is lost.
  void Receive(const ArmCommand& command);
  /// Runs one cycle of 1 ms.
  void Tick();
  /// Makes the state a newer one, though no time has passed. Not while `is_following()`.
  void RaiseCounter() { ++counter_; }
  /// Takes what was measured once the arm had been `seconds` on its way to the present target.
  void Sense(const Reading& reading, double seconds);

  /// Stops the arm with a reflex, which lasts until a client recovers.
  void Trip(const Errors& errors);
  void SetUserStop(bool pressed);
  void SetBrakes(bool closed);
  /// Has that many commands in a row come too late, in this motion or else in the next.
  void DelayCommands(std::int64_t count) { commands_to_delay_ = count; }

  [[nodiscard]] ArmState State() const;
  [[nodiscard]] Mode mode() const;
  [[nodiscard]] const Target& target() const { return setpoint_.target(); }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// The client whose motion this is.
  [[nodiscard]] std::optional<int> commander() const;
  [[nodiscard]] bool busy() const { return motion_ || braking_; }
  /// Whether a motion takes commands: before its client has sent the first, and from then on.
  [[nodiscard]] bool is_starting() const { return motion_ && !braking_ && !motion_->answered; }
  [[nodiscard]] bool is_following() const { return motion_ && !braking_ && motion_->answered; }
  [[nodiscard]] bool is_delaying() const { return is_following() && commands_to_delay_ > 0; }
  /// Whether the next tick could use a command, and has none.
  [[nodiscard]] bool wants_command() const;

 private:
  struct Motion {
    Ticket ticket;
    Generator generator;
    Controller controller;
    std::uint64_t counter_before;
    Efforts external_at_start;
    bool answered = false;  // Whether any command has come, in time or not.
    bool under_way = false;
    int losses_in_a_row = 0;
    std::bitset<100> recent_losses;
    std::optional<ArmCommand> command;
  };

  [[nodiscard]] MoveStatus Start(const Request& move);
  void Stop(const Request& stop);
  [[nodiscard]] Status Recover();
  [[nodiscard]] Status Set(const Request& setter);

  void Follow();
  void Brake();
  void Abort(MoveStatus why);
  void End(MoveStatus why);
  void RestAt(const Vector7d& q);
  [[nodiscard]] Errors FindCollision();
  [[nodiscard]] const Thresholds& thresholds() const;

  arms::Kinematics arm_;  // With its base at the origin.
  Settings settings_;
  Setpoint setpoint_;
  std::uint64_t counter_ = 1;
  std::optional<Motion> motion_;
  std::int64_t commands_to_delay_ = 0;

  bool braking_ = false;
  bool in_reflex_ = false;
  bool user_stop_ = false;
  bool brakes_closed_ = false;
  Errors errors_;
  Errors last_motion_errors_;
  Efforts collision_;

  Reading reading_;
  Efforts external_;
  Vector6d F_K_O_ = Vector6d::Zero();
  // Sensors are read less often than states are sent. Between readings, the arm's lag is held.
  Vector7d lag_ = Vector7d::Zero();
  Vector7d lag_rate_ = Vector7d::Zero();

  std::vector<Request> waiting_;
  std::vector<Reply> replies_;
  Tally tally_;
};

}  // namespace tandem::emulator
