#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/robot/devices/guard.h"

namespace tandem::robot {

/// Where an arm can go from its parking place, by its planner and its guard together. Agents and
/// the referee both ask it, so they agree on what is out of reach.
class Reach {
 public:
  /// The zones that a motion enters. Nothing if it cannot be made, whatever the arm has claimed.
  using Passage = std::optional<std::vector<std::string>>;

  Reach(const Cell& cell, const Arm& arm);

  /// To bring the tool down on that point.
  [[nodiscard]] Passage To(const Eigen::Vector3d& p_WT) const;
  [[nodiscard]] Passage ToPosture(const Eigen::VectorXd& q) const;

  [[nodiscard]] const Guard& guard() const { return guard_; }

 private:
  [[nodiscard]] Passage Of(const arms::Plan& plan) const;

  arms::Planner planner_;
  Guard guard_;
  Outline working_space_;
  Eigen::VectorXd q_park_;
};

}  // namespace tandem::robot
