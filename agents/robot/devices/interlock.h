#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/setup.h"
#include "agents/robot/devices/arm_service.h"

namespace tandem::robot {

/// Decides when a cell's arms may move, and what its operator must be asked first.
///
/// In a cell with a real arm, every stop is of all arms, and lasts until the operator confirms,
/// because someone may have reached in. An emulated arm's fault stops only that arm, for a moment.
class Interlock {
 public:
  /// How long the hub may say nothing while a real arm moves.
  static constexpr Duration kLongestSilence = std::chrono::seconds(1);

  /// `arms` are those of the setup's cell. They and `outbox` must outlive it.
  Interlock(const WorldSetup& setup, std::deque<ArmService>& arms, Outbox& outbox);
  Interlock(const Interlock&) = delete;
  Interlock& operator=(const Interlock&) = delete;

  /// Takes any envelope, before the arms do.
  void Receive(const wire::Envelope& envelope);
  /// Has the operator do as asked, and then answers `call`.
  void AskOperator(const wire::AttendantRequest& request, const wire::Envelope& call);
  void Heed(const observed::Order& order);
  /// The hub has said nothing for that long, by the wall clock.
  void NoteSilence(Duration silence);
  /// Polls every arm.
  void Poll(Time now);
  /// Brakes each real arm, and waits a little for it to be still.
  void Shut();

  /// What the run must wait for the operator to confirm. Empty if nothing.
  [[nodiscard]] std::string Question() const;
  /// Why the run must end, if a driver has died. Every arm has then been stopped.
  [[nodiscard]] const std::string& breakdown() const { return breakdown_; }
  /// Whether time alone will let an arm go on.
  [[nodiscard]] bool is_counting_down() const { return !retries_.empty(); }

 private:
  void NoteFault(ArmService& arm, const arms::Fault& fault, bool is_emulated);
  void Hold(const std::string& reason);
  void Confirm();
  [[nodiscard]] bool IsAnyRealArmMoving() const;

  std::deque<ArmService>& arms_;
  Outbox& outbox_;
  std::vector<ArmService*> real_arms_;
  std::vector<std::string> real_agents_;
  bool steps_;
  std::vector<std::string> reasons_;  // For the present hold. None while there is none.
  std::vector<wire::Envelope> operator_calls_;
  std::string breakdown_;
  std::multimap<Time, ArmService*> retries_;
  Time now_{};
};

}  // namespace tandem::robot
