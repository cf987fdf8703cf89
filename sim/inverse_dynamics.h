#pragma once

#include <vector>

#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <Eigen/Core>

namespace tandem::sim {

/// Finds the torques that give a chain its accelerations, by the recursive Newton-Euler method.
/// Debian's build of Bullet has no such part that compiles.
class InverseDynamics {
 public:
  /// `chain` has a fixed base, and revolute links and then fixed ones, each with a collider. The
  /// result lasts until the next call.
  const Eigen::VectorXd& Torques(const btMultiBody& chain, const btVector3& gravity_W,
                                 const Eigen::VectorXd& accelerations);

 private:
  // All in W. J is the link's joint.
  struct Link {
    btVector3 axis;
    btVector3 p_WJ;
    btVector3 force;
    btVector3 moment;  // About W's origin.
  };

  std::vector<Link> links_;
  Eigen::VectorXd torques_;
};

}  // namespace tandem::sim
