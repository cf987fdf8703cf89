#include "agents/robot/devices/reach.h"

#include "agents/robot/cell/layout.h"

namespace tandem::robot {

Reach::Reach(const Cell& cell, const Arm& arm)
    : planner_(KinematicsOf(arm), FurnitureOf(cell), arm.q_park, arm.speed),
      guard_(planner_.kinematics(), arm.working_space, cell.zones),
      working_space_(arm.working_space),
      q_park_(arm.q_park) {}

Reach::Passage Reach::To(const Eigen::Vector3d& p_WT) const {
  if (!Contains(working_space_, p_WT.head<2>())) return std::nullopt;
  return Of(planner_.Approach(q_park_, p_WT));
}

Reach::Passage Reach::ToPosture(const Eigen::VectorXd& q) const {
  return Of(planner_.MoveTo(q_park_, q));
}

Reach::Passage Reach::Of(const arms::Plan& plan) const {
  const auto* trajectory = std::get_if<arms::Trajectory>(&plan);
  if (trajectory == nullptr) return std::nullopt;
  const Guard::Survey survey = guard_.Inspect(*trajectory, [](const std::string&) { return true; });
  if (survey.objection) return std::nullopt;
  std::vector<std::string> zones;
  for (const auto& [zone, out_after] : survey.out_after) zones.push_back(zone);
  return zones;
}

}  // namespace tandem::robot
