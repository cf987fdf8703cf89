#include "agents/robot/behaviours/manipulator.h"

#include <algorithm>

#include "agents/robot/behaviours/grasp.h"
#include "agents/robot/cell/layout.h"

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

Failure Interrupted() { return {"interrupted", "the arm was stopped"}; }

Outcome OutcomeOf(const ArmLink::Result& objection) {
  if (objection) return Failure(objection->error, objection->reason);
  return true;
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

Manipulator::Manipulator(CallClient& calls, const Cell& cell, const Arm& arm)
    : arm_(calls, arm.name),
      planner_(KinematicsOf(arm), FurnitureOf(cell), arm.q_park, arm.speed),
      reach_(cell, arm),
      q_park_(arm.q_park) {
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
  held_ = {label.shape(), {label.radius(), label.height()}};
  if (!label.shape().empty()) return;
  held_ = {std::string(vision::kUnknownShape), kUnseenLoad};
  if (HasFingers()) held_->load.height = kFingersOverSurface;
}

wire::Label Manipulator::LabelOf(const vision::Detection& piece, const Sighting& sighting,
                                 double top_z) const {
  wire::Label label;
  label.set_shape(piece.shape);
  label.set_radius(piece.radius);
  label.set_height(HasFingers() ? kFingersOverSurface
                                : std::max(top_z - sighting.surface_z, kFeelingStep));
  return label;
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
  interrupted_ = false;
  if (arm_.state().q.size() == 0) co_return OutcomeOf(co_await arm_.Read());
  if (const double rise = RiseToClearWalls(); rise > 0) co_return co_await Lift(rise);
  co_return true;
}

void Manipulator::Interrupt() {
  interrupted_ = true;
  arm_.Stop();
}

Task<Outcome> Manipulator::PickUp(const vision::Detection& piece, const Sighting& sighting) {
  Outcome taken = co_await Begin();
  if (!taken) co_return taken;
  arm_.Expect(LabelOf(piece, sighting, piece.p_WP.z()));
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
  Outcome touched = co_await Touch(Approach(piece.p_WP, DescentToPiece(sighting)));
  if (!touched) co_return touched;
  if (!sighting.has_depth) arm_.Expect(LabelOf(piece, sighting, TipHeight()));
  Outcome gripped = co_await Grip();
  if (gripped || sighting.has_depth || arm_.state().ending != arms::Ending::kContact) {
    co_return gripped;
  }

  // The touch has told the piece's height, and with that where on the camera's ray it is.
  const Vector3d p_WP = AlongRay(sighting.p_WC, piece.p_WP, TipHeight());
  const bool was_table = p_WP.z() < sighting.surface_z + kFeelingStep;
  if (was_table || (p_WP - piece.p_WP).head<2>().norm() < kWorthAnotherTry) co_return gripped;
  touched = co_await Touch(Approach(p_WP, {kSlowStretch, kDoubtWithDepth}));
  if (!touched) co_return touched;
  arm_.Expect(LabelOf(piece, sighting, TipHeight()));
  co_return co_await Grip();
}

// The fingers feel for the surface beside the piece, and close just above it.
Task<Outcome> Manipulator::TakeByFingers(const vision::Detection& piece, const Sighting& sighting) {
  std::vector<vision::Detection> neighbours = sighting.around;
  std::ranges::copy_if(sighting.pieces, back_inserter(neighbours),
                       [&](const vision::Detection& other) { return &other != &piece; });
  const std::vector<Grasp> grasps = FindGrasps(piece, neighbours, walls_);
  if (grasps.empty()) co_return Failure("no_grasp", "the fingers have no room round the piece");

  arms::Descent descent = DescentToSurface(sighting);
  descent.above = std::max(descent.above, kSlowStretch);
  std::optional<arms::Plan> approach;
  for (const auto& [p_WG, across] : grasps) {
    descent.across = across;
    approach = Approach({p_WG.x(), p_WG.y(), sighting.described_z}, descent);
    if (std::holds_alternative<arms::Trajectory>(*approach)) break;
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

Task<Outcome> Manipulator::SetDown(const Sighting& sighting) {
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  const auto& [p_WS, across] = sighting.free_spot.value();
  arms::Descent descent = DescentToSurface(sighting);
  descent.across = across;
  const Vector3d p_WT = p_WS + held_.value().load.height * Vector3d::UnitZ();
  if (Outcome touched = co_await Touch(Approach(p_WT, descent)); !touched) co_return touched;

  const Outcome released = OutcomeOf(co_await arm_.Release());
  if (!arm_.state().holding) held_.reset();
  if (!released) co_return released;
  if (held_) co_return Failure("tool_fault", "the tool did not let go of the piece");
  co_return co_await Lift(kLift);
}

Task<Outcome> Manipulator::MoveTo(Eigen::VectorXd q) {
  if (Outcome begun = co_await Begin(); !begun) co_return begun;
  arms::Plan way = planner_.MoveTo(arm_.state().q_commanded, q, load());
  co_return co_await Follow(std::move(way), arms::Until::kEnd);
}

Task<Outcome> Manipulator::DrawNear(const Place& place, const vision::CameraModel& camera) {
  constexpr double kStride = 0.02;  // Seconds.
  constexpr double kHover = 0.15;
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
    return reach_.guard().ZonesAt(q).empty() &&
           !IsHidden(place, camera, planner_.kinematics().Capsules(q));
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
  if (interrupted_) co_return Interrupted();
  if (const auto* refusal = std::get_if<arms::Refusal>(&plan)) {
    co_return OutcomeOf(ObjectionTo(*refusal));
  }
  const ArmLink::Result objection = co_await arm_.Follow(std::get<arms::Trajectory>(plan), until);
  if (held_ && !arm_.state().holding) {
    held_.reset();
    if (!objection) co_return Failure("piece_lost", "the piece came off the tool");
  }
  if (objection) co_return OutcomeOf(objection);
  if (interrupted_ || arm_.state().ending == arms::Ending::kStopped) co_return Interrupted();
  co_return true;
}

std::vector<arms::LinkCapsule> Manipulator::Capsules() const {
  if (arm_.state().q.size() == 0) return {};
  return planner_.kinematics().Capsules(arm_.state().q);
}

bool Manipulator::HasFingers() const {
  return planner_.kinematics().tool().kind == arms::Tool::Kind::kHand;
}

double Manipulator::TipHeight() const {
  return planner_.kinematics().X_WT(arm_.state().q).translation().z();
}

std::optional<arms::Load> Manipulator::load() const {
  return held_ ? std::optional(held_->load) : std::nullopt;
}

}  // namespace tandem::robot
