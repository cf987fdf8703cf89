#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "arms/planner.h"

namespace tandem::robot {

/// Why a device will not do as it is asked.
struct Objection {
  std::string error;   ///< An atom for plans to match.
  std::string reason;  ///< A sentence for people.
};

[[nodiscard]] inline Objection ObjectionTo(const arms::Refusal& refusal) {
  const bool is_blocked = refusal.kind == arms::Refusal::Kind::kBlocked;
  return {is_blocked ? "blocked" : "out_of_reach", refusal.reason};
}

/// Keeps one arm inside its working space, and out of zones that it has not claimed. It stands on
/// the device's side, so it holds whatever the plans say.
class Guard {
 public:
  /// The room that it keeps to every edge: more than a link travels between two of its looks.
  static constexpr double kMargin = 0.015;

  struct Survey {
    /// The first thing wrong with the motion, if anything is.
    std::optional<Objection> objection;
    /// For each zone that the motion is in, the time after which it stays out.
    std::map<std::string, double> out_after;
  };

  Guard(arms::Kinematics arm, Outline working_space, std::vector<Zone> zones);

  /// An arm that has braked to a stop inside the margin may leave, but not go deeper.
  /// @param may_enter Says whether the arm holds a zone's claim.
  [[nodiscard]] Survey Inspect(const arms::Trajectory& trajectory,
                               const std::function<bool(const std::string&)>& may_enter) const;

  [[nodiscard]] bool IsInWorkingSpace(const arms::Posture& q) const;
  /// The zones that the arm is in at `q`, or within the margin of.
  [[nodiscard]] std::vector<std::string> ZonesAt(const arms::Posture& q) const;

  /// Whether a posture is well inside the working space, and well clear of each zone that the arm
  /// is in at neither of those two. The guard must outlive the result.
  [[nodiscard]] arms::PostureTest FenceBetween(const arms::Posture& q_from,
                                               const arms::Posture& q_to) const;

  [[nodiscard]] const arms::Kinematics& arm() const { return arm_; }

 private:
  [[nodiscard]] std::vector<arms::LinkCapsule> LadenCapsules(const arms::Posture& q) const;
  // To the working space's edge, and then to each zone.
  [[nodiscard]] std::vector<double> ClearancesAt(const arms::Posture& q) const;

  arms::Kinematics arm_;
  Outline working_space_;
  std::vector<Zone> zones_;
};

}  // namespace tandem::robot
