#include "agents/robot/behaviours/interception.h"

namespace tandem::robot {
namespace {

// From the first touch, the arm brakes and the vacuum builds. The piece slides under the lip.
constexpr double kTimeToSeal = 0.06;

double TimeOfTouch(const arms::Trajectory& descent, const arms::Kinematics& arm, double z) {
  constexpr double kStride = 0.002;
  double t = descent.duration();
  while (t > 0 && arm.X_WT(descent.PostureAt(t)).translation().z() < z) t -= kStride;
  return t;
}

}  // namespace

// The belt is far slower than the arm, so each round cuts the error many times over.
arms::Plan Intercept(const Eigen::Vector3d& p_WP, const Eigen::Vector2d& v_W,
                     const arms::Kinematics& arm,
                     const std::function<arms::Plan(const Eigen::Vector3d&)>& approach) {
  constexpr int kMostRounds = 5;
  constexpr double kNearEnough = 0.0003;
  double lead = 1;
  for (int round = 1;; ++round) {
    arms::Plan plan = approach(p_WP + lead * Eigen::Vector3d(v_W.x(), v_W.y(), 0));
    const auto* descent = std::get_if<arms::Trajectory>(&plan);
    if (descent == nullptr || round == kMostRounds) return plan;
    const double needed = TimeOfTouch(*descent, arm, p_WP.z()) + kTimeToSeal;
    if (std::abs(needed - lead) * v_W.norm() < kNearEnough) return plan;
    lead = needed;
  }
}

}  // namespace tandem::robot
