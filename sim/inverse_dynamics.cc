#include "sim/inverse_dynamics.h"

#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

namespace tandem::sim {

const Eigen::VectorXd& InverseDynamics::Torques(const btMultiBody& chain,
                                                const btVector3& gravity_W,
                                                const Eigen::VectorXd& accelerations) {
  const auto joints = static_cast<int>(accelerations.size());
  links_.resize(chain.getNumLinks());
  btVector3 spin(0, 0, 0);
  btVector3 spin_rate(0, 0, 0);
  btVector3 p_WJ = chain.getBasePos();
  btVector3 a_WJ = -gravity_W;  // A base that rises stands in for gravity.
  const auto acceleration_at = [&](const btVector3& p_WQ) {
    const btVector3 arm = p_WQ - p_WJ;
    return a_WJ + spin_rate.cross(arm) + spin.cross(spin.cross(arm));
  };
  for (int i = 0; i < chain.getNumLinks(); ++i) {
    const btMultibodyLink& link = chain.getLink(i);
    const btTransform& X_WC = link.m_collider->getWorldTransform();  // C is the centre of mass.
    const btMatrix3x3& R_WC = X_WC.getBasis();
    const btVector3 axis = R_WC * link.getAxisTop(0);
    a_WJ = acceleration_at(X_WC * -link.m_dVector);
    p_WJ = X_WC * -link.m_dVector;
    if (i < joints) {
      const btVector3 turn = axis * chain.getJointVel(i);
      spin_rate += axis * accelerations[i] + spin.cross(turn);
      spin += turn;
    }
    const auto times_inertia = [&](const btVector3& v) {
      return R_WC * (link.m_inertiaLocal * (v * R_WC));
    };
    const btVector3 force = link.m_mass * acceleration_at(X_WC.getOrigin());
    links_[i] = {
        axis, p_WJ, force,
        times_inertia(spin_rate) + spin.cross(times_inertia(spin)) + X_WC.getOrigin().cross(force)};
  }

  torques_.resize(joints);
  btVector3 force(0, 0, 0);
  btVector3 moment(0, 0, 0);
  for (int i = chain.getNumLinks() - 1; i >= 0; --i) {
    force += links_[i].force;
    moment += links_[i].moment;
    if (i < joints) torques_[i] = links_[i].axis.dot(moment - links_[i].p_WJ.cross(force));
  }
  return torques_;
}

}  // namespace tandem::sim
