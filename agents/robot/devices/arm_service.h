#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/platform/parcel.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/robot/devices/guard.h"
#include "arms/driver.h"

namespace tandem::robot {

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
  /// Tells observers where the arm's present motion leads, or that there is none.
  void ShowPath();

  [[nodiscard]] bool HoldsClaim(const std::string& zone) const { return claims_.contains(zone); }

 private:
  struct Claim {
    std::uint64_t ticket;
    bool released = false;
  };

  void Command(const wire::Envelope& call);
  std::optional<Objection> Carry(const wire::ArmRequest& request);
  std::optional<Objection> Follow(const wire::Trajectory& encoded, arms::Until until);
  void Answer(const wire::Envelope& call, const std::optional<Objection>& objection);
  [[nodiscard]] bool HasVacated(const std::string& zone, const arms::ArmState& state) const;

  std::string name_;
  std::string address_;
  std::string agent_;
  Guard guard_;
  arms::ArmDriver& driver_;
  Outbox& outbox_;
  std::vector<wire::Envelope> unanswered_;
  std::map<std::string, Claim> claims_;
  std::map<std::string, double> out_after_;  // Of the present motion.
  std::optional<arms::Trajectory> undrawn_;  // The latest motion, until it is made into path_.
  observed::Path path_;
};

}  // namespace tandem::robot
