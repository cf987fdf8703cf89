#include "sim/articulation.h"

#include <algorithm>
#include <utility>

namespace tandem::sim {
namespace {

// A geared motor's rotor adds about this much to each link. It also lets the solver settle in few
// iterations, which it cannot when a light wrist hangs on heavy links.
constexpr double kRotorInertia = 0.1;
constexpr double kLeastMass = 0.1;  // For a description that gives none.
constexpr double kToolInertia = 1e-4;
constexpr double kSecondsUntilAsleep = 0.1;

}  // namespace

Articulation::Articulation(Physics& physics, Part part, const arms::Kinematics& arm,
                           const Eigen::VectorXd& q)
    : physics_(physics),
      body_(arm.dof() + 1, /*mass=*/0, btVector3(0, 0, 0), /*fixedBase=*/true, /*canSleep=*/true),
      efforts_(arm.dof()),
      accelerations_(arm.dof()) {
  AddLinks(arm);
  body_.setBaseWorldTransform(ToBullet(arm.X_WB()));
  body_.setLinearDamping(0);
  body_.setAngularDamping(0);
  body_.setSleepTimeout(kSecondsUntilAsleep);
  for (int i = 0; i < arm.dof(); ++i) body_.setJointPos(i, q[i]);
  physics_.world().addMultiBody(&body_);
  AddColliders(part, arm, q);

  for (int i = 0; i < arm.dof(); ++i) {
    efforts_[i] = arm.model().joints[i].limits.effort;
    const double most_impulse = efforts_[i] * kStepSeconds;
    motors_.push_back(std::make_unique<btMultiBodyJointMotor>(&body_, i, 0.0, most_impulse));
    motors_.back()->finalizeMultiDof();
    physics_.world().addMultiBodyConstraint(motors_.back().get());
  }
  Aim(q);
}

Articulation::~Articulation() {
  for (const auto& motor : motors_) physics_.world().removeMultiBodyConstraint(motor.get());
  for (const auto& collider : colliders_) physics_.world().removeCollisionObject(collider.get());
  physics_.world().removeMultiBody(&body_);
}

// Bullet measures from one link's centre of mass to the joint, and from there to the next one's.
void Articulation::AddLinks(const arms::Kinematics& arm) {
  const arms::ArmModel& model = arm.model();
  Eigen::Vector3d p_PC = Eigen::Vector3d::Zero();
  for (int i = 0; i < arm.dof(); ++i) {
    const arms::Joint& joint = model.joints[i];
    const arms::Link& link = model.links[i + 1];
    const double mass = std::max(link.mass, kLeastMass);
    const Eigen::Vector3d inertia = link.inertia.diagonal().array() + kRotorInertia;
    const auto setup = joint.slides ? &btMultiBody::setupPrismatic : &btMultiBody::setupRevolute;
    (body_.*setup)(i, mass, ToBullet(inertia), i - 1, ToBullet(joint.X_PJ).getRotation().inverse(),
                   ToBullet(joint.axis), ToBullet(Eigen::Vector3d(joint.X_PJ.translation() - p_PC)),
                   ToBullet(link.p_LC), /*disableParentCollision=*/false);
    only_turns_ = only_turns_ && !joint.slides;
    p_PC = link.p_LC;
  }
  const Eigen::Isometry3d X_LT = model.X_LF * Eigen::Translation3d(0, 0, arm.tool().length);
  body_.setupFixed(arm.dof(), std::max(arm.tool().mass, kLeastMass),
                   kToolInertia * btVector3(1, 1, 1), arm.dof() - 1,
                   ToBullet(X_LT).getRotation().inverse(),
                   ToBullet(Eigen::Vector3d(X_LT.translation() - p_PC)), btVector3(0, 0, 0));
  body_.finalizeMultiDof();
}

void Articulation::AddColliders(Part part, const arms::Kinematics& arm, const Eigen::VectorXd& q) {
  std::vector<Eigen::Isometry3d> frames = arm.LinkPoses(q);
  for (int link = 1; link <= arm.dof(); ++link)
    frames[link].translate(arm.model().links[link].p_LC);
  frames.push_back(arm.X_WT(q));
  const std::vector<arms::LinkCapsule> capsules = arm.Capsules(q);
  for (int link = 0; link <= arm.tool_link(); ++link) {
    const Eigen::Isometry3d& X_WC = frames[link];
    auto compound = std::make_unique<btCompoundShape>(/*enableDynamicAabbTree=*/false);
    for (const arms::LinkCapsule& capsule : capsules) {
      if (capsule.link != link) continue;
      const Eigen::Vector3d axis = capsule.b - capsule.a;
      btTransform X_WK(btQuaternion::getIdentity(),
                       ToBullet(Eigen::Vector3d(capsule.a + axis / 2)));
      if (!axis.isZero()) X_WK.setRotation(shortestArcQuat({0, 0, 1}, ToBullet(axis).normalized()));
      shapes_.push_back(std::make_unique<btCapsuleShapeZ>(capsule.radius, axis.norm()));
      compound->addChildShape(ToBullet(X_WC).inverseTimes(X_WK), shapes_.back().get());
      if (link == arm.tool_link()) break;  // The rest are only room for a Hand's fingers.
    }

    auto collider = std::make_unique<btMultiBodyLinkCollider>(&body_, link - 1);
    collider->setCollisionShape(compound.get());
    collider->setWorldTransform(ToBullet(X_WC));
    collider->setCollisionFlags(link == 0 ? btCollisionObject::CF_STATIC_OBJECT : 0);
    part.Mark(*collider);
    if (link == 0) {
      body_.setBaseCollider(collider.get());
    } else {
      body_.getLink(link - 1).m_collider = collider.get();
    }
    physics_.world().addCollisionObject(collider.get(), btBroadphaseProxy::DefaultFilter,
                                        btBroadphaseProxy::AllFilter);
    shapes_.push_back(std::move(compound));
    colliders_.push_back(std::move(collider));
  }
}

// With both gains at 1, a motor asks for the speed that reaches its target in one step.
void Articulation::Aim(const Eigen::VectorXd& q) {
  for (std::size_t i = 0; i < motors_.size(); ++i) {
    motors_[i]->setPositionTarget(q[static_cast<Eigen::Index>(i)], /*kp=*/1);
    motors_[i]->setVelocityTarget(0, /*kd=*/1);
  }
}

void Articulation::AimFreely(const Eigen::VectorXd& q) {
  Aim(q);
  if (!only_turns_) return;
  for (int i = 0; i < q.size(); ++i) {
    const double speed = (q[i] - body_.getJointPos(i)) / kStepSeconds;
    accelerations_[i] = (speed - body_.getJointVel(i)) / kStepSeconds;
  }
  const Eigen::VectorXd& torques =
      dynamics_.Torques(body_, physics_.world().getGravity(), accelerations_);
  // Which motors give way, and how far, is for the solver to find.
  is_free_ = (torques.array().abs() <= efforts_.array()).all();
  for (int i = 0; is_free_ && i < q.size(); ++i) body_.addJointTorque(i, torques[i]);
}

void Articulation::BeginStep() {
  const bool needs_motors = !std::exchange(is_free_, false);
  if (std::exchange(solves_motors_, needs_motors) == needs_motors) return;
  for (const auto& motor : motors_) {
    needs_motors ? physics_.world().addMultiBodyConstraint(motor.get())
                 : physics_.world().removeMultiBodyConstraint(motor.get());
  }
}

void Articulation::Wake() {
  body_.wakeUp();
  for (const auto& collider : colliders_) collider->setActivationState(ACTIVE_TAG);
}

void Articulation::ReadAngles(Eigen::VectorXd& q) const {
  for (int i = 0; i < q.size(); ++i) q[i] = body_.getJointPos(i);
}

}  // namespace tandem::sim
