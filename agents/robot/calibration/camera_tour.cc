#include "agents/robot/calibration/camera_tour.h"

#include <numbers>

#include "agents/robot/cell/board_mount.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"
#include "arms/inverse_kinematics.h"

namespace tandem::robot {

CameraTour::CameraTour(const Cell& cell, const Arm& arm, const Camera& camera,
                       const vision::Board& board, const arms::Posture& q_start)
    : camera_(camera),
      q_start_(q_start),
      sheet_{.p_WP = cell.board.value(), .size = board.Sheet().sizes(), .spot = 0},
      X_WB_(BoardOnTable(board, sheet_.p_WP)),
      planner_(KinematicsOf(arm), FurnitureOf(cell), arm.q_park, arm.speed),
      guard_(planner_.kinematics(), arm.working_space, cell.zones) {}

std::optional<arms::Trajectory> CameraTour::Next(const arms::Posture& q_from) {
  constexpr int kDrawsPerView = 300;
  for (int draw = 0; draw < kDrawsPerView; ++draw) {
    const std::optional<Eigen::VectorXd> q = DrawPosture();
    if (!q || !CanSee(sheet_, camera_, planner_.kinematics(), *q)) continue;
    if (auto way = WayTo(q_from, *q); way && Back(*q)) return way;
  }
  return std::nullopt;
}

Eigen::Isometry3d CameraTour::BearerAt(const arms::Posture& q) const {
  return Carried({}, *camera_.mount, planner_.kinematics(), q).X_WC.inverse() * X_WB_;
}

std::optional<Eigen::VectorXd> CameraTour::DrawPosture() {
  using Eigen::AngleAxisd;
  using Eigen::Vector3d;
  using std::numbers::pi;
  constexpr Range kDistances{0.3, 0.6};
  constexpr Range kSlants{8 * pi / 180, 28 * pi / 180};
  constexpr double kOffCentre = 0.25;  // As a share of the distance, to fill the picture's corners.

  const double distance = random_.Uniform(kDistances.min, kDistances.max);
  const auto q_over = planner_.PostureAt(sheet_.p_WP + distance / 2 * Vector3d::UnitZ());
  if (!q_over) return std::nullopt;
  const arms::Kinematics& arm = planner_.kinematics();
  const Eigen::Isometry3d X_WC_over = Carried(camera_.model, *camera_.mount, arm, *q_over).X_WC;
  const Eigen::Isometry3d X_CT = X_WC_over.inverse() * arm.X_WT(*q_over);

  const Vector3d hinge =
      AngleAxisd(random_.Uniform(-pi, pi), Vector3d::UnitZ()) * Vector3d::UnitX();
  const AngleAxisd slant(random_.Uniform(kSlants.min, kSlants.max), hinge);
  const AngleAxisd turn(random_.Uniform(-pi / 3, pi / 3), Vector3d::UnitZ());
  Vector3d p_CB = distance * Vector3d::UnitZ();
  for (const int axis : {0, 1}) p_CB[axis] = distance * random_.Uniform(-kOffCentre, kOffCentre);
  Eigen::Isometry3d X_WC = Eigen::Isometry3d::Identity();
  X_WC.linear() = slant * turn * X_WC_over.linear();
  X_WC.translation() = sheet_.p_WP - X_WC.linear() * p_CB;
  return arms::SolveIkLocally(arm, {X_WC * X_CT}, *q_over);
}

std::optional<arms::Trajectory> CameraTour::WayTo(const arms::Posture& q_from,
                                                  const arms::Posture& q_goal) const {
  const arms::Plan plan = planner_.MoveTo(q_from, q_goal);
  const auto* way = std::get_if<arms::Trajectory>(&plan);
  const auto has_no_claim = [](const std::string& /*zone*/) { return false; };
  if (way == nullptr || guard_.Inspect(*way, has_no_claim).objection) return std::nullopt;
  return *way;
}

}  // namespace tandem::robot
