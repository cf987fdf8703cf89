#include "arms/franka/panda.h"

#include <numbers>

#include <fmt/core.h>

namespace tandem::arms::franka {
namespace {

ArmModel PandaModel() {
  struct Row {
    double a, d, alpha;  // Denavit-Hartenberg parameters, in Craig's convention.
    JointLimits limits;
  };
  constexpr double kRight = std::numbers::pi / 2;
  constexpr std::array<Row, kJoints> kRows = {{
      {0, 0.333, 0, {-2.8973, 2.8973, 2.175, 15, 7500, 87}},
      {0, 0, -kRight, {-1.7628, 1.7628, 2.175, 7.5, 3750, 87}},
      {0, 0.316, kRight, {-2.8973, 2.8973, 2.175, 10, 5000, 87}},
      {0.0825, 0, kRight, {-3.0718, -0.0698, 2.175, 12.5, 6250, 87}},
      {-0.0825, 0.384, -kRight, {-2.8973, 2.8973, 2.61, 15, 7500, 12}},
      {0, 0, kRight, {-0.0175, 3.7525, 2.61, 20, 10000, 12}},
      {0.088, 0, kRight, {-2.8973, 2.8973, 2.61, 20, 10000, 12}},
  }};

  ArmModel model{.name = "a Panda", .links = std::vector<Link>(kJoints + 1)};
  for (const auto& [a, d, alpha, limits] : kRows) {
    model.joints.push_back(
        {.name = fmt::format("panda_joint{}", model.dof() + 1),
         .X_PJ = Eigen::AngleAxisd(alpha, Eigen::Vector3d::UnitX()) * Eigen::Translation3d(a, 0, d),
         .limits = limits});
  }
  model.X_LF = Eigen::Translation3d(0, 0, 0.107);
  return model;
}

}  // namespace

const Kinematics& PandaKinematics() {
  static const Kinematics panda(PandaModel(), Eigen::Isometry3d::Identity(),
                                {.kind = Tool::Kind::kNone, .length = 0});
  return panda;
}

Joints PandaLimits(double JointLimits::* limit) {
  Joints limits;
  for (int i = 0; i < kJoints; ++i) limits[i] = PandaKinematics().model().joints[i].limits.*limit;
  return limits;
}

std::optional<std::string> FindReasonToRefuse(const Trajectory& trajectory, const ArmState& state) {
  if (state.connecting) return "the driver is still connecting or recovering";
  if (state.fault) return "the arm has a fault, and must recover first";
  if (state.moving) return "the arm is still moving";
  if (auto broken = FindBrokenLimit(trajectory, PandaKinematics().model())) return broken;
  if (state.q_commanded.size() != kJoints ||
      !(trajectory.q_start() - state.q_commanded).isZero(kStartTolerance)) {
    return "the trajectory does not start where the arm is";
  }
  return std::nullopt;
}

}  // namespace tandem::arms::franka
