#include "agents/robot/behaviours/manipulator.h"

#include <algorithm>

#include "agents/robot/behaviours/grasp.h"
#include "agents/robot/behaviours/interception.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"

namespace tandem::robot {
namespace {

using Eigen::Vector3d;

// Enough to show that a piece has come up, or has stayed down. The next motion rises further.
constexpr double kLift = 0.015;
constexpr double kFeelingStep = 0.002;  // Too short to gather speed in.
constexpr double kSlowStretch = 0.015;  // Of every pick.
constexpr double kFingersOverSurface = 0.004;

// How far a height may be from what it is taken to be.
constexpr double kDoubtWithDepth = 0.003;
constexpr double kDoubtOfATable = 0.015;
constexpr double kDoubtOfAPiece = 0.02;

// What is assumed of a piece that the tool holds, if no agent has told the arm what it is.
constexpr arms::Load kUnseenLoad = {.radius = 0.03, .height = 0.04};

constexpr double kWorthAllowingFor = 0.001;  // Of a piece's being off the tool's axis.

std::optional<arms::Heading> HeadingAt(std::optional<double> angle) {
  if (!angle) return std::nullopt;
  return arms::Heading{*angle, 2 * std::numbers::pi};
}

// To the surface as it is described, since that is what the planner keeps clear of.
arms::Descent DescentToSurface(const Sighting& sighting) {
  const double doubt = sighting.has_depth ? kDoubtWithDepth : kDoubtOfATable;
  const double rise = sighting.surface_z - sighting.described_z;
  return {doubt + std::max(rise, 0.0), doubt - std::min(rise, 0.0)};
}

arms::Descent DescentToPiece(const Sighting& sighting) {
  if (sighting.has_depth) return {kSlowStretch, kDoubtWithDepth};
  return {kSlowStretch + kDoubtOfAPiece, kDoubtOfATable + kDoubtOfAPiece};
}

// The point at that height which the camera sees where it sees P.
Vector3d AlongRay(const Vector3d& p_WC, const Vector3d& p_WP, double z) {
  return p_WC + (p_WP - p_WC) * (z - p_WC.z()) / (p_WP.z() - p_WC.z());
}

}  // namespace

Manipulator::Manipulator(CallClient& calls, const Cell& cell,
                         const std::vector<vision::Shape>& shapes, std::uint32_t seed)
    : cell_(cell),
      shapes_(shapes),
      pilot_(calls, cell, cell.arms.at(0), seed),
      q_park_(cell.arms.at(0).q_park) {
  for (const Place& place : cell.places) std::ranges::move(WallsOf(place), back_inserter(walls_));
}

// A fault is left for the first errand to report, where plans can deal with it.
Task<> Manipulator::Connect() {
  co_await arm_.Read();
  NoteGrip();
}

void Manipulator::NoteGrip() {
  if (!arm_.state().holding) return held_.reset();
  const wire::Label& label = arm_.label();
  if (held_) return;
  held_ = {label.shape(),
           {label.radius(), label.height()},
           label.colour(),
           label.turn(),
           {label.along(), label.across()}};
  if (!label.shape().empty()) return;
  held_ = {std::string(vision::kUnknownShape), kUnseenLoad, "unknown"};
  if (HasFingers()) held_->load.height = kFingersOverSurface;
}

void Manipulator::Expect(const vision::Detection& piece, const Sighting& sighting, double top_z,
                         const Eigen::VectorXd& q) {
  const Eigen::Isometry3d X_WT = kinematics().X_WT(q);
  const double heading = arms::HeadingOf(X_WT);
  Eigen::Vector2d p_TP_W = (piece.p_WP - X_WT.translation()).head<2>();
  if (!HasFingers()) p_TP_W = -FindRoomForCup(piece, kinematics().tool().radius, shapes_);
  const Eigen::Vector2d p_HP = Eigen::Rotation2Dd(-heading) * p_TP_W;
  const OwnShape* own = FindNamed(cell_.shapes, piece.shape);

  wire::Label label;
  label.set_shape(piece.shape);
  label.set_colour(piece.colour);
  label.set_radius(std::max(piece.radius, own != nullptr ? own->reach : 0) +
                   (HasFingers() ? 0 : p_HP.norm()));
  label.set_height(HasFingers() ? kFingersOverSurface
                                : std::max(top_z - sighting.surface_z, kFeelingStep));
  label.set_turn(piece.yaw - heading);
  label.set_along(p_HP.x());
  label.set_across(p_HP.y());
  arm_.Expect(std::move(label));
}

// The planner takes a load for a cylinder, which a piece from beside a wall seems to be inside.
double Manipulator::RiseToClearWalls() const {
  constexpr double kClearance = 0.003;
  if (!held_) return 0;
  const Vector3d p_WT = planner_.kinematics().X_WT(arm_.state().q_commanded).translation();
  double rise = 0;
  for (const arms::Obstacle& wall : walls_) {
    const double top = wall.box.max().z();
    if (wall.box.exteriorDistance(Vector3d(p_WT.x(), p_WT.y(), top)) > held_->load.radius) continue;
    rise = std::max(rise, top + kClearance - (p_WT.z() - held_->load.height));
  }
  return rise;
}

Task<Outcome> Manipulator::Begin() {
  pilot_.Begin();
  if (arm_.state().q.size() == 0) co_return OutcomeOf(co_await arm_.Read());
  if (const double rise = RiseToClearWalls(); rise > 0) co_return co_await Lift(rise);
  co_return true;
}

Task<Outcome> Manipulator::PickUp(const vision::Detection& piece, const Sighting& sighting) {
  Outcome taken = co_await Begin();
  if (!taken) co_return taken;
  if (HasFingers()) {
    taken = co_await TakeByFingers(piece, sighting);
  } else {
    taken = co_await TakeByCup(piece, sighting);
  }
  // A cup may have sealed on its way down, even if the motion then failed.
  NoteGrip();
  if (!taken) co_return taken;
  co_return co_await Lift(kLift);
}

Task<Outcome> Manipulator::TakeByCup(const vision::Detection& piece, const Sighting& sighting) {
  constexpr double kWorthAnotherTry = 0.001;
  Vector3d p_WH = piece.p_WP;
  p_WH.head<2>() += FindRoomForCup(piece, kinematics().tool().radius, shapes_);
  const auto approach = [&](const Vector3d& p_WT) {
    return Approach(p_WT, DescentToPiece(sighting));
  };
  arms::Plan way = sighting.v_W.isZero() ? approach(p_WH)
                                         : Intercept(p_WH, sighting.v_W, kinematics(), approach);
  if (const auto* descent = std::get_if<arms::Trajectory>(&way)) {
    Expect(piece, sighting, piece.p_WP.z(), descent->q_end());
  }
  Outcome touched = co_await Touch(std::move(way));
  if (!touched) co_return touched;
  if (!sighting.has_depth) Expect(piece, sighting, TipHeight(), q());
  Outcome gripped = co_await Grip();
  if (gripped || sighting.has_depth || !HasTouched() || !sighting.v_W.isZero()) co_return gripped;

  // The touch has told the piece's height, and with that where on the camera's ray it is.
  const Vector3d p_WP = AlongRay(sighting.p_WC, p_WH, TipHeight());
  const bool was_table = p_WP.z() < sighting.surface_z + kFeelingStep;
  if (was_table || (p_WP - p_WH).head<2>().norm() < kWorthAnotherTry) co_return gripped;
  touched = co_await Touch(Approach(p_WP, {kSlowStretch, kDoubtWithDepth}));
  if (!touched) co_return touched;
  Expect(piece, sighting, TipHeight(), q());
  co_return co_await Grip();
}

// The fingers feel for the surface beside the piece, and close just above it.
Task<Outcome> Manipulator::TakeByFingers(const vision::Detection& piece, const Sighting& sighting) {
  std::vector<vision::Detection> neighbours = sighting.around;
  std::ranges::copy_if(sighting.pieces, back_inserter(neighbours),
                       [&](const vision::Detection& other) { return &other != &piece; });
  const std::vector<Grasp> grasps = FindGrasps(piece, neighbours, walls_, shapes_);
  if (grasps.empty()) co_return Failure("no_grasp", "the fingers have no room round the piece");

  arms::Descent descent = DescentToSurface(sighting);
  descent.above = std::max(descent.above, kSlowStretch);
  std::optional<arms::Plan> approach;
  for (const auto& [p_WG, across] : grasps) {
    descent.heading = {across};
    approach = Approach({p_WG.x(), p_WG.y(), sighting.described_z}, descent);
    if (std::holds_alternative<arms::Trajectory>(*approach)) break;
  }
  if (const auto* way = std::get_if<arms::Trajectory>(&*approach)) {
    Expect(piece, sighting, piece.p_WP.z(), way->q_end());
  }
  if (Outcome touched = co_await Touch(*std::move(approach)); !touched) co_return touched;
  if (Outcome lifted = co_await Lift(kFingersOverSurface); !lifted) co_return lifted;
  co_return co_await Grip();
}

Task<Outcome> Manipulator::Grip() {
  if (Outcome gripped = OutcomeOf(co_await arm_.Grip()); !gripped) co_return gripped;
  if (arm_.state().holding) co_return true;
  co_return Failure("missed_grasp", "the tool did not get hold of the piece");
}

arms::Plan Manipulator::ApproachToSetDown(const Sighting& sighting,
                                          std::optional<double> yaw) const {
  const Held& held = held_.value();
  const auto& [p_WS, across] = sighting.free_spot.value();
  arms::Descent descent = DescentToSurface(sighting);
  if (across) descent.heading = {*across};
  const vision::Shape* shape = FindNamed(shapes_, held.shape);
  const int symmetry = shape != nullptr ? shape->symmetry : 2;  // Else it has only a long axis.
  if (yaw && symmetry > 0) descent.heading = {*yaw - held.turn, 2 * std::numbers::pi / symmetry};

  Vector3d p_WT = p_WS + held.load.height * Vector3d::UnitZ();
  // A Hand's spots have their room round its fingers, rather than round the piece.
  const bool is_off_centre = held.p_HP.norm() > kWorthAllowingFor && (yaw || !HasFingers());
  if (const auto q = is_off_centre ? planner_.PostureAt(p_WT, descent.heading) : std::nullopt) {
    const double heading = arms::HeadingOf(kinematics().X_WT(*q));
    descent.heading = HeadingAt(heading);
    p_WT.head<2>() -= Eigen::Rotation2Dd(heading) * held.p_HP;
  }
  arms::Plan way = Approach(p_WT, descent);
  if (!is_off_centre || std::holds_alternative<arms::Trajectory>(way)) return way;
  // The planner's cylinder is round the tool, and so overhangs a spot that the piece itself fits.
  const arms::Load core = {held.load.radius - 2 * held.p_HP.norm(), held.load.height};
  return planner_.Approach(arm_.state().q_commanded, p_WT, core, descent);
}

Task<Outcome> Manipulator::SetDown(const Sighting& sighting, std::optional<double> yaw) {
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  if (Outcome touched = co_await Touch(ApproachToSetDown(sighting, yaw)); !touched)
    co_return touched;
  if (Outcome released = co_await LetGo(); !released) co_return released;
  co_return co_await Lift(kLift);
}

Task<Outcome> Manipulator::LetGo() {
  const Outcome released = OutcomeOf(co_await arm_.Release());
  if (!arm_.state().holding) held_.reset();
  if (!released) co_return released;
  if (held_) co_return Failure("tool_fault", "the tool did not let go of the piece");
  co_return true;
}

Task<Outcome> Manipulator::TakeHold(const vision::Detection* piece, const Sighting* sighting) {
  arm_.Expect({});
  if (piece != nullptr) Expect(*piece, *sighting, piece->p_WP.z(), q());
  const Outcome gripped = co_await Grip();
  NoteGrip();
  co_return gripped;
}

Task<Outcome> Manipulator::PointAt(Vector3d p_WT, std::optional<double> heading) {
  std::optional<Eigen::VectorXd> q = planner_.PostureAt(p_WT, HeadingAt(heading));
  if (!q) co_return Failure("out_of_reach", "the tool cannot point down at that point");
  co_return co_await MoveTo(*std::move(q));
}

Task<Outcome> Manipulator::FeelFor(Vector3d p_WT, std::optional<double> heading) {
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  arms::Plan way = Approach(p_WT, {kSlowStretch, kDoubtOfATable, HeadingAt(heading)});
  const Outcome moved = co_await Follow(std::move(way), arms::Until::kContact);
  if (!moved || HasTouched()) co_return moved;
  co_return Failure("no_contact", "the tool went down and touched nothing");
}

Task<Outcome> Manipulator::MakeRoomToSee(const Place& place, const Camera& camera) {
  std::optional<Eigen::VectorXd> q = q_park_;
  if (camera.mount) q = FindVantage(place, camera, planner_);
  if (!q) co_return Failure("hidden", camera.name + " cannot be brought to see " + place.name);
  co_return co_await MoveTo(*std::move(q));
}

Task<Outcome> Manipulator::MoveTo(Eigen::VectorXd q) {
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  arms::Plan way = planner_.MoveTo(arm_.state().q_commanded, q, load());
  co_return co_await Follow(std::move(way), arms::Until::kEnd);
}

Task<Outcome> Manipulator::DrawNear(const Place& place, const Camera& camera) {
  constexpr double kStride = 0.02;  // Seconds.
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  const Eigen::VectorXd q_from = arm_.state().q_commanded;
  const auto q_over = planner_.PostureAt(place.p_WP + kHover * Vector3d::UnitZ());
  if (!q_over) co_return Failure("out_of_reach", place.name + " is out of reach");
  const arms::Plan whole = planner_.MoveTo(q_from, *q_over, load());
  if (const auto* refusal = std::get_if<arms::Refusal>(&whole)) {
    co_return OutcomeOf(ObjectionTo(*refusal));
  }
  const auto& way = std::get<arms::Trajectory>(whole);
  const auto is_welcome = [&](const Eigen::VectorXd& q) {
    return reach().guard().ZonesAt(q).empty() &&
           (camera.mount || CanSee(place, camera, kinematics(), q));
  };
  double reached = 0;
  while (reached < way.duration() && is_welcome(way.PostureAt(reached + 2 * kStride))) {
    reached += kStride;
  }
  if (reached == 0) co_return true;
  arms::Plan part = planner_.MoveTo(q_from, way.PostureAt(reached), load());
  const Outcome moved = co_await Follow(std::move(part), arms::Until::kEnd);
  // It is only a head start, which the arm can do without.
  const bool was_refused = !moved && moved.failure().error == Term::Atom("zone_not_claimed");
  if (was_refused) co_return true;
  co_return moved;
}

Task<Outcome> Manipulator::Recover() {
  const Outcome recovered = OutcomeOf(co_await arm_.Recover());
  NoteGrip();
  co_return recovered;
}

arms::Plan Manipulator::Approach(const Vector3d& p_WT, const arms::Descent& descent) const {
  return planner_.Approach(arm_.state().q_commanded, p_WT, load(), descent);
}

Task<Outcome> Manipulator::Touch(arms::Plan approach) {
  const arms::Until until = held_ ? arms::Until::kContact : arms::Until::kSeal;
  Outcome moved = co_await Follow(std::move(approach), until);
  // A piece that was taken from the top of another is not as tall as it looked.
  while (moved && !HasTouched() && held_ && held_->load.height > 2 * kFeelingStep) {
    held_->load.height -= kFeelingStep;
    arms::Plan step = planner_.Lift(arm_.state().q_commanded, -kFeelingStep, load());
    moved = co_await Follow(std::move(step), arms::Until::kContact);
  }
  if (!moved || HasTouched()) co_return moved;
  co_return Failure("no_contact", "the tool went down and touched nothing");
}

// On its way straight up, a load can hit nothing.
Task<Outcome> Manipulator::Lift(double height) {
  return Follow(planner_.Lift(arm_.state().q_commanded, height), arms::Until::kEnd);
}

Task<Outcome> Manipulator::Follow(arms::Plan plan, arms::Until until) {
  const Outcome moved = co_await pilot_.Follow(std::move(plan), until);
  if (!held_ || arm_.state().holding) co_return moved;
  held_.reset();
  // The arm stops when a piece comes off, and that stop is not the news.
  if (!moved && moved.failure().error != Term::Atom("interrupted")) co_return moved;
  co_return Failure("piece_lost", "the piece came off the tool");
}

const Eigen::VectorXd& Manipulator::q() const {
  return arm_.state().q.size() > 0 ? arm_.state().q : q_park_;
}

bool Manipulator::Reaches(const Vector3d& p_WT) const {
  const std::optional<Eigen::VectorXd> q = planner_.PostureAt(p_WT);
  return q && reach().guard().IsInWorkingSpace(*q) &&
         !arms::FindCollision(kinematics(), *q, FurnitureOf(cell_));
}

bool Manipulator::HasFingers() const {
  return planner_.kinematics().tool().kind == arms::Tool::Kind::kHand;
}

std::optional<arms::Load> Manipulator::load() const {
  return held_ ? std::optional(held_->load) : std::nullopt;
}

}  // namespace tandem::robot
