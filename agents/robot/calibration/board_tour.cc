#include "agents/robot/calibration/board_tour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "agents/robot/cell/board_mount.h"
#include "agents/robot/cell/layout.h"
#include "arms/inverse_kinematics.h"

namespace tandem::robot {
namespace {

using Eigen::AngleAxisd;
using Eigen::Vector3d;
using std::numbers::pi;

// Low views are the nearest to where pieces lie, and high ones tell the focal length from distance.
constexpr Range kHeights{0.12, 0.42};
constexpr Range kTilts{10 * pi / 180, 25 * pi / 180};
constexpr double kBeyondPlaces = 0.08;
constexpr double kWidestSwing = 0.6 * pi;  // Of the board, from pointing away from the arm's base.

constexpr double kRoomRoundBoard = 0.03;  // Since it is mounted by hand.
constexpr double kWaver = 0.005;          // Of that room, a motion may use this much.
constexpr double kBorderOfPicture = 0.04;
constexpr double kCheckInterval = 0.02;
constexpr int kDrawsPerShowing = 300;

}  // namespace

BoardTour::BoardTour(const Cell& cell, const Arm& arm, const Camera& camera,
                     const vision::Board& board, const arms::Posture& q_start)
    : arm_(arm),
      q_start_(q_start),
      camera_(camera.model),
      board_(board),
      zones_(cell.zones),
      furniture_(FurnitureOf(cell)),
      planner_(KinematicsOf(arm), furniture_, arm.q_park, arm.speed),
      guard_(planner_.kinematics(), arm.working_space, cell.zones) {
  for (const Place& place : cell.places) {
    if (place.camera == camera.name) stage_.extend(SpaceAbove(place, 0));
  }
  if (stage_.isEmpty()) return;
  stage_.min() += Vector3d(-kBeyondPlaces, -kBeyondPlaces, kHeights.min);
  stage_.max() += Vector3d(kBeyondPlaces, kBeyondPlaces, kHeights.max);
}

std::optional<arms::Trajectory> BoardTour::Next(const arms::Posture& q_from) {
  for (int draw = 0; draw < kDrawsPerShowing && !stage_.isEmpty(); ++draw) {
    const std::optional<Eigen::VectorXd> q = DrawPosture();
    if (!q || !ShowsBoard(*q) || HindranceAt(*q) || TrespassAt(*q) > 0) continue;
    if (auto way = WayTo(q_from, *q); way && Back(*q)) return way;
  }
  return std::nullopt;
}

std::optional<Eigen::VectorXd> BoardTour::DrawPosture() {
  Vector3d p_WB;
  for (int i = 0; i < 3; ++i) p_WB[i] = random_.Uniform(stage_.min()[i], stage_.max()[i]);
  const Vector3d outward = p_WB - arm_.X_WB.translation();
  const double heading =
      std::atan2(outward.y(), outward.x()) + random_.Uniform(-kWidestSwing, kWidestSwing);
  const Vector3d hinge =
      AngleAxisd(random_.Uniform(-pi, pi), Vector3d::UnitZ()) * Vector3d::UnitX();
  const AngleAxisd tilt(random_.Uniform(kTilts.min, kTilts.max), hinge);
  const Eigen::Isometry3d X_WT =
      Eigen::Translation3d(p_WB) * tilt * AngleAxisd(heading, Vector3d::UnitZ()) *
      AngleAxisd(pi, Vector3d::UnitX()) * Eigen::Translation3d(-kBoardOffset, 0, 0);
  const std::optional<Eigen::VectorXd> q_upright = planner_.PostureAt(X_WT.translation());
  if (!q_upright) return std::nullopt;
  return arms::SolveIkLocally(kinematics(), {X_WT}, *q_upright);
}

std::vector<arms::LinkCapsule> BoardTour::RimAt(const arms::Posture& q) const {
  using Box = Eigen::AlignedBox2d;
  constexpr std::array kCorners = {Box::BottomLeft, Box::BottomRight, Box::TopRight, Box::TopLeft};
  const Eigen::Isometry3d X_WB = kinematics().X_WT(q) * BoardOnTool(board_);
  const auto corner = [&](std::size_t i) -> Vector3d {
    const Eigen::Vector2d p_BQ = board_.Sheet().corner(kCorners[i % kCorners.size()]);
    return X_WB * Vector3d(p_BQ.x(), p_BQ.y(), 0);
  };
  std::vector<arms::LinkCapsule> rim;
  for (std::size_t i = 0; i < kCorners.size(); ++i) {
    rim.push_back({{corner(i), corner(i + 1), kRoomRoundBoard}, kinematics().tool_link()});
  }
  return rim;
}

bool BoardTour::ShowsBoard(const arms::Posture& q) const {
  const Eigen::Vector2d size(camera_.width, camera_.height);
  const Eigen::AlignedBox2d picture(kBorderOfPicture * size, (1 - kBorderOfPicture) * size);
  const std::vector<arms::LinkCapsule> links = kinematics().Capsules(q);
  const auto is_seen = [&](const Vector3d& p_WQ) {
    const arms::Capsule line_of_sight{camera_.X_WC.translation(), p_WQ};
    return picture.contains(camera_.Project(p_WQ)) &&
           std::ranges::none_of(
               links, [&](const arms::Capsule& link) { return Distance(link, line_of_sight) < 0; });
  };
  return std::ranges::all_of(RimAt(q), [&](const arms::Capsule& edge) {
    return is_seen(edge.a) && is_seen((edge.a + edge.b) / 2);
  });
}

std::optional<std::string> BoardTour::HindranceAt(const arms::Posture& q) const {
  const std::vector<arms::LinkCapsule> rim = RimAt(q);
  const auto meets = [&](const auto& body) {
    return std::ranges::any_of(rim,
                               [&](const arms::Capsule& edge) { return Distance(edge, body) < 0; });
  };
  for (const arms::LinkCapsule& link : kinematics().Capsules(q)) {
    if (link.link < kinematics().dof() && meets(link)) return "the arm itself";
  }
  for (const arms::Obstacle& thing : furniture_) {
    if (meets(thing.box)) return thing.name;
  }
  return std::nullopt;
}

double BoardTour::TrespassAt(const arms::Posture& q) const {
  const std::vector<arms::LinkCapsule> rim = RimAt(q);
  double deepest = std::max(0.0, -Clearance(arm_.working_space, Side::kInside, rim, 0));
  for (const Zone& zone : zones_) {
    deepest = std::max(deepest, -Clearance(zone.outline, Side::kOutside, rim, 0));
  }
  return deepest;
}

std::optional<arms::Trajectory> BoardTour::WayTo(const arms::Posture& q_from,
                                                 const arms::Posture& q_goal) const {
  const arms::Plan plan = planner_.MoveTo(q_from, q_goal);
  const auto* way = std::get_if<arms::Trajectory>(&plan);
  const auto has_no_claim = [](const std::string& /*zone*/) { return false; };
  if (way == nullptr || guard_.Inspect(*way, has_no_claim).objection) return std::nullopt;
  const double interval = kCheckInterval / arm_.speed;
  // The board may start over a line, as an arm may. Then it only draws back, and returns likewise.
  const double at_goal = TrespassAt(q_goal);
  const bool returns = at_goal > 0;
  double allowed = returns ? at_goal : TrespassAt(q_from);
  for (int i = 0; i * interval < way->duration(); ++i) {
    const Eigen::VectorXd q =
        way->PostureAt(returns ? way->duration() - i * interval : i * interval);
    const double trespass = TrespassAt(q);
    if (HindranceAt(q) || trespass > allowed + kWaver) return std::nullopt;
    allowed = std::min(allowed, trespass);
  }
  return *way;
}

}  // namespace tandem::robot
