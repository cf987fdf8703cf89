#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "agents/platform/parcel.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/robot/devices/guard.h"
#include "arms/driver.h"

namespace tandem::robot {

/// A piece has left a tool.
struct Parting {
  std::string shape;  ///< What the agent's camera took it for.
  Eigen::Vector3d p_WT;
  bool released;  ///< As opposed to lost.
};

/// Serves an arm on the hub, whether it is simulated or real. Every motion passes its guard, and it
/// keeps the arm's claims: one ends only when the arm is out of the zone for good.
class ArmService {
 public:
  /// Takes the arm's address. `driver` and `outbox` must outlive the service.
  ArmService(const Arm& arm, Guard guard, arms::ArmDriver& driver, Outbox& outbox);

  /// Takes any envelope, and acts on those that concern this arm.
  void Receive(const wire::Envelope& envelope);
  /// Call it whenever the arm may have moved: it sends the replies and reports that are due.
  void Poll();
  /// Tells observers where the arm's present motion leads, or the one that waits for its turn.
  void ShowPath();

  /// Brakes the arm. Until `Unlock`, every command but those to read and to stop waits.
  void Lock();
  void Unlock() { locked_ = false; }
  /// From now on, each motion waits for `AllowStep`.
  void RequireSteps() { steps_allowed_ = 0; }
  void AllowStep() { steps_allowed_ = 1; }
  /// It may finish what it is doing, but its next pick waits for ever.
  void Retire() { retired_ = true; }
  /// Whether a command waits for nothing but `Unlock`.
  [[nodiscard]] bool wants_unlocking() const { return locked_ && !waiting_.empty(); }
  /// A sentence on the motion that waits for nothing but `AllowStep`, if one does.
  [[nodiscard]] std::optional<std::string> DescribeStep() const;

  /// Told of each fault, and of each recovery that fails. That call is tried again after `Unlock`.
  void set_on_fault(std::function<void(const arms::Fault&)> told) { on_fault_ = std::move(told); }
  void set_on_parting(std::function<void(const Parting&)> told) { on_parting_ = std::move(told); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] arms::ArmDriver& driver() const { return driver_; }
  [[nodiscard]] bool HoldsClaim(const std::string& zone) const { return claims_.contains(zone); }

 private:
  struct Claim {
    std::uint64_t ticket;
    bool released = false;
  };
  struct Command {
    wire::Envelope call;
    wire::ArmRequest::Command kind;
    std::optional<arms::Trajectory> trajectory;
    std::optional<wire::Label> label;
  };

  void Accept(const wire::Envelope& call);
  void StartWaiting();
  void Start(Command command);
  std::optional<Objection> Follow(const arms::Trajectory& trajectory, arms::Until until);
  void Watch(const arms::ArmState& state);
  void Finish(Command command, const arms::ArmState& state);
  void Answer(const wire::Envelope& call, const std::optional<Objection>& objection);
  void Complain(const arms::Fault& fault);
  [[nodiscard]] bool has_work() const;
  [[nodiscard]] bool awaits_step() const;
  [[nodiscard]] bool HasVacated(const std::string& zone, const arms::ArmState& state) const;

  std::string name_;
  std::string address_;
  std::string agent_;
  Guard guard_;
  arms::ArmDriver& driver_;
  Outbox& outbox_;
  std::deque<Command> waiting_;
  std::vector<Command> under_way_;
  bool locked_ = false;
  bool retired_ = false;
  std::optional<int> steps_allowed_;

  std::function<void(const arms::Fault&)> on_fault_;
  std::function<void(const Parting&)> on_parting_;
  bool had_fault_ = false;
  bool was_holding_ = false;
  bool releasing_ = false;
  wire::Label label_;  // Of the last piece that it was asked to take.

  std::map<std::string, Claim> claims_;
  std::map<std::string, double> out_after_;  // Of the present motion.
  std::optional<arms::Trajectory> undrawn_;  // The latest motion, until it is made into path_.
  observed::Path path_;
};

/// A service for each arm of `cell`, on the driver that `driver_of` gives for its number.
[[nodiscard]] std::deque<ArmService> ServeArms(
    const Cell& cell, const std::function<arms::ArmDriver&(std::size_t)>& driver_of,
    Outbox& outbox);

}  // namespace tandem::robot
