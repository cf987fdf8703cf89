#include "sim/gripper.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tandem::sim {
namespace {

namespace hand = arms::hand;

// With fewer, a light piece between two springs settles well off centre.
constexpr int kGrippingIterations = 48;
// Of rubber, at each point of contact.
constexpr double kPadStiffness = 15'000;
constexpr double kPadDamping = 20;
constexpr double kPadFriction = 1;
constexpr double kDeepestDent = 0.0015;

constexpr double kLeastCosineOfPad = 0.99;  // The Hand turns by less than 8 degrees in a step.
constexpr double kSlowestFingers = 0.001;
constexpr double kSlackShare = 0.25;        // Of its force, below which a grasp closes further.
constexpr double kLeastCosineOfPush = 0.7;  // A contact within 45 degrees of an axis is along it.

}  // namespace

Gripper::Gripper(Physics& physics, Articulation& arm, const arms::Tool& tool)
    : SimulatedTool(physics, arm), tool_(tool) {
  // A hull rather than a box, of whose contacts Bullet tells only once they overlap.
  finger_.setMargin(kCollisionMargin);
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) {
      for (const double z : {hand::kBodyDepth - tool.length, -tool.compliance}) {
        finger_.addPoint({x * hand::kFingerBreadth, y * hand::kFingerThickness, z});
      }
    }
  }
  finger_.initializePolyhedralFeatures();

  physics.world().getSolverInfo().m_numIterations = kGrippingIterations;
  btCollisionObject& link = arm.tool();
  link.setFriction(kPadFriction);
  link.setContactStiffnessAndDamping(kPadStiffness, kPadDamping);
  // Without anchors, a piece creeps along the pads by a little at every step.
  link.setCollisionFlags(link.getCollisionFlags() | btCollisionObject::CF_HAS_FRICTION_ANCHOR);
  AddFingers();
}

Gripper::~Gripper() { RemoveFingers(); }

void Gripper::AddFingers() {
  for (const int side : {-1, 1}) {
    const Eigen::Translation3d slide(0, hand::FingerAt(width_, side), 0);
    arm().tool_shape().addChildShape(ToBullet(hand::X_TH() * slide), &finger_);
  }
}

void Gripper::RemoveFingers() { arm().tool_shape().removeChildShape(&finger_); }

void Gripper::Grasp(double speed, double force) {
  grasping_ = true;
  Start(0, speed, force);
}

void Gripper::MoveTo(double width, double speed) {
  grasping_ = false;
  LetGo();
  Start(width, speed, tool_.max_force);
}

void Gripper::Start(double width, double speed, double force) {
  target_ = std::clamp(width, 0.0, hand::kOpening);
  speed_ = std::clamp(speed, kSlowestFingers, hand::kSpeed);
  force_ = force;
  moving_ = true;
}

void Gripper::Update() {
  if (!moving_ && held() == nullptr) return;
  TurnAnchors();
  const Pressure pressure = Feel(/*on_pads=*/target_ <= width_);
  const bool resisted = pressure.force >= force_ || pressure.depth >= kDeepestDent;
  if (pressure.on_both != held()) LetGo();
  if (moving_ && (resisted || width_ == target_)) {
    moving_ = false;
    const btCollisionObject* between = pressure.on_both;
    if (grasping_ && between != nullptr && Part::Of(*between).kind == Part::Kind::kPiece) {
      Hold(*const_cast<btRigidBody*>(btRigidBody::upcast(between)));
    }
  }
  const bool slack = held() != nullptr && !resisted && pressure.force < kSlackShare * force_;
  if (moving_ || slack) Advance();
}

void Gripper::Advance() {
  const double stride = speed_ * kStepSeconds;
  width_ = std::clamp(target_, width_ - stride, width_ + stride);
  // Bullet forgets the contacts of a shape that is added anew, but not of one that is only moved.
  RemoveFingers();
  AddFingers();
}

template <class Visit>
void Gripper::ForEachContact(const Visit& visit) const {
  const btCollisionObject* link = &arm().tool();
  btDispatcher& dispatcher = *physics().world().getDispatcher();
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    const bool is_first = manifold.getBody0() == link;
    if (!is_first && manifold.getBody1() != link) continue;
    const btCollisionObject& other = *(is_first ? manifold.getBody1() : manifold.getBody0());
    for (int j = 0; j < manifold.getNumContacts(); ++j) {
      visit(manifold.getContactPoint(j), other, is_first);
    }
  }
}

// Bullet keeps an anchored contact's normal fixed in the world, and a pad's turns with the Hand.
void Gripper::TurnAnchors() {
  const btCollisionObject& link = arm().tool();
  const btVector3 y_W = (link.getWorldTransform() * ToBullet(hand::X_TH())).getBasis().getColumn(1);
  ForEachContact(
      [&](btManifoldPoint& point, const btCollisionObject& /*other*/, bool /*is_first*/) {
        const double alignment = point.m_normalWorldOnB.dot(y_W);
        if (std::abs(alignment) > kLeastCosineOfPad)
          point.m_normalWorldOnB = alignment > 0 ? y_W : -y_W;
      });
}

std::vector<Gripper::Contact> Gripper::Contacts() const {
  const btCollisionObject& link = arm().tool();
  const btTransform X_HW = (link.getWorldTransform() * ToBullet(hand::X_TH())).inverse();
  std::vector<Contact> contacts;
  ForEachContact([&](const btManifoldPoint& point, const btCollisionObject& other, bool is_first) {
    contacts.push_back({&other,
                        X_HW * (is_first ? point.m_positionWorldOnA : point.m_positionWorldOnB),
                        X_HW.getBasis() * point.m_normalWorldOnB * (is_first ? 1 : -1),
                        point.getDistance(), point.getAppliedImpulse() / kStepSeconds});
  });
  return contacts;
}

Gripper::Pressure Gripper::Feel(bool on_pads) const {
  Pressure pressure;
  std::array<double, 2> forces{};
  std::array<const btCollisionObject*, 2> pressed{};
  for (const Contact& contact : Contacts()) {
    const std::size_t finger = contact.p_HC.y() > 0 ? 1 : 0;
    const double outward = finger == 1 ? contact.normal_H.y() : -contact.normal_H.y();
    if (contact.gap > 0 || (on_pads ? outward : -outward) < kLeastCosineOfPush) continue;
    forces[finger] += contact.force;
    pressed[finger] = contact.other;
    pressure.depth = std::max(pressure.depth, -contact.gap);
  }
  pressure.force = std::ranges::max(forces);
  if (pressed[0] == pressed[1]) pressure.on_both = pressed[0];
  return pressure;
}

// The fingers' shapes stop short of the tip by as much as their rubber gives.
bool Gripper::IsTipTouching() const {
  return std::ranges::any_of(Contacts(), [this](const Contact& contact) {
    return contact.gap < tool_.compliance && -contact.normal_H.z() > kLeastCosineOfPush;
  });
}

}  // namespace tandem::sim
