#include "sim/emulator/sensors.h"

#include <algorithm>

#include "arms/hand.h"

namespace tandem::emulator {
namespace {

using Eigen::Vector3d;
using sim::ToEigen;

constexpr double kForceOfFlatRubber = 12;  // N, on a cup's lip or on one fingertip.
constexpr double kLeastTouch = 0.5;        // N m: more than comes of the weight of a piece.
constexpr double kLeastStiffness = 1;

// The nearest thing along a short ray, other than one arm.
struct LipRay final : btCollisionWorld::ClosestRayResultCallback {
  LipRay(const btVector3& from, const btVector3& to, sim::Part own)
      : ClosestRayResultCallback(from, to), arm(own), min(from), max(from) {
    min.setMin(to);
    max.setMax(to);
  }

  bool needsCollision(btBroadphaseProxy* proxy) const override {
    return TestAabbAgainstAabb2(min, max, proxy->m_aabbMin, proxy->m_aabbMax) &&
           sim::Part::Of(*static_cast<const btCollisionObject*>(proxy->m_clientObject)) != arm;
  }

  sim::Part arm;
  btVector3 min;
  btVector3 max;
};

// On the first body of the contact's manifold.
Vector3d ForceAt(const btManifoldPoint& contact) {
  return ToEigen(contact.m_normalWorldOnB * contact.m_appliedImpulse +
                 contact.m_lateralFrictionDir1 * contact.m_appliedImpulseLateral1 +
                 contact.m_lateralFrictionDir2 * contact.m_appliedImpulseLateral2) /
         sim::kStepSeconds;
}

}  // namespace

Sensors::Sensors(const sim::World& world, std::size_t arm)
    : bullet_(world.physics().world()),
      arm_(world.arms()[arm]),
      part_{sim::Part::Kind::kArm, static_cast<int>(arm)},
      self_(arm_.kinematics()),
      q_clear_(arm_.state().q) {}

Reading Sensors::Read(const Vector7d& q_target, const Vector7d& stiffness) {
  const Eigen::VectorXd& q = arm_.state().q;
  X_WL_ = arm_.kinematics().LinkPoses(q);
  const Strain contacts = FromContacts();
  const Strain lip = FromLip();

  // Bullet's motors meet an obstacle with all their torque at once, whereas a Panda's joints are
  // springs. So a contact counts only for as much as those springs would be wound up by now.
  double share = 1;
  if (contacts.tau.norm() < kLeastTouch) {
    q_clear_ = q;
  } else {
    const Vector7d give = contacts.tau.cwiseQuotient(stiffness.cwiseMax(kLeastStiffness));
    share = std::clamp((q_target - q_clear_).dot(contacts.tau) / give.dot(contacts.tau), 0.0, 1.0);
  }
  return {.q = q,
          .tau_gravity = FromGravity().tau,
          .tau_external = share * contacts.tau + lip.tau,
          .F_O = share * contacts.F_O + lip.F_O,
          .touches_itself = self_.FindAt(q).has_value()};
}

Sensors::Strain Sensors::FromContacts() const {
  Strain strain;
  const btDispatcher& dispatcher = *bullet_.getDispatcher();
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold =
        *static_cast<const btCollisionDispatcher&>(dispatcher).getManifoldByIndexInternal(i);
    const std::optional<int> first = LinkOf(*manifold.getBody0());
    const std::optional<int> second = LinkOf(*manifold.getBody1());
    if (first.has_value() == second.has_value()) continue;
    for (int j = 0; j < manifold.getNumContacts(); ++j) {
      const btManifoldPoint& contact = manifold.getContactPoint(j);
      Add(first ? *first : *second, ToEigen(contact.getPositionWorldOnA()),
          (first ? 1 : -1) * ForceAt(contact), strain);
    }
  }
  return strain;
}

// In Bullet a tool ends where its rubber is flat, so the rubber is a spring that is added here.
Sensors::Strain Sensors::FromLip() const {
  Strain strain;
  const arms::Kinematics& arm = arm_.kinematics();
  const double give = arm.tool().compliance;
  if (give == 0 || arm_.state().holding) return strain;

  const Eigen::Isometry3d X_WH = arm.X_WT(arm_.state().q) * arms::hand::X_TH();
  std::vector<Vector3d> tips_W = {X_WH.translation()};
  if (const auto width = arm_.finger_width()) {
    tips_W = {X_WH * Vector3d(0, arms::hand::FingerAt(*width, -1), 0),
              X_WH * Vector3d(0, arms::hand::FingerAt(*width, 1), 0)};
  }
  const Vector3d axis_W = X_WH.linear().col(2);
  // From well behind the tip, since a ray that starts inside a body does not meet it.
  const double reach = 2 * give;
  for (const Vector3d& p_WT : tips_W) {
    LipRay ray(sim::ToBullet(Vector3d(p_WT - reach * axis_W)), sim::ToBullet(p_WT), part_);
    bullet_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    const double flatness = std::min((1 - ray.m_closestHitFraction) * reach / give, 1.0);
    Add(arm.dof(), p_WT, -kForceOfFlatRubber * flatness * axis_W, strain);
  }
  return strain;
}

Sensors::Strain Sensors::FromGravity() const {
  const Vector3d gravity_W(0, 0, -9.81);
  const arms::Kinematics& arm = arm_.kinematics();
  Strain strain;
  for (int i = 1; i <= arm.dof(); ++i) {
    const arms::Link& link = arm.model().links[i];
    Add(i, X_WL_[i] * link.p_LC, link.mass * gravity_W, strain);
  }
  const Vector3d p_WT = X_WL_.back() * (arm.model().X_LF * Vector3d(0, 0, arm.tool().length));
  Add(arm.dof(), p_WT, arm.tool().mass * gravity_W, strain);
  return strain;
}

// The arm answers a force on it with the opposite one, in every joint between it and the base.
void Sensors::Add(int link, const Vector3d& p_WP, const Vector3d& force_W, Strain& strain) const {
  const arms::Kinematics& arm = arm_.kinematics();
  for (int i = 0; i < link; ++i) {
    const Eigen::Isometry3d& X_WJ = X_WL_[i + 1];
    const Vector3d axis_W = X_WJ.linear() * arm.model().joints[i].axis;
    strain.tau[i] -= axis_W.dot((p_WP - X_WJ.translation()).cross(force_W));
  }
  const Eigen::Isometry3d X_OW = arm.X_WB().inverse();
  const Vector3d force_O = X_OW.linear() * force_W;
  strain.F_O.head<3>() -= force_O;
  strain.F_O.tail<3>() -= (X_OW * p_WP).cross(force_O);
}

// The tool, and what it holds, count as the last link. The base has no sensor behind it.
std::optional<int> Sensors::LinkOf(const btCollisionObject& object) const {
  const sim::Part part = sim::Part::Of(object);
  const int last = arm_.kinematics().dof();
  if (part.kind == sim::Part::Kind::kPiece && part.number == arm_.held_piece()) return last;
  if (part != part_) return std::nullopt;
  const btMultiBodyLinkCollider* collider = btMultiBodyLinkCollider::upcast(&object);
  if (collider == nullptr) return last;
  if (collider->m_link < 0) return std::nullopt;
  return std::min(collider->m_link + 1, last);
}

}  // namespace tandem::emulator
