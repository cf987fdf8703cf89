#include "sim/physics.h"

namespace tandem::sim {
namespace {

constexpr double kGravity = 9.81;
constexpr double kHalfExtent = 30;  // Of the space in which collisions are found quickly.
constexpr int kSolverIterations = 12;
constexpr double kSolvedSpeed = 1e-4;   // It stops sooner, once no constraint is out by more.
constexpr double kGripStiffness = 0.8;  // The share of a grip's slip that one step takes back.
constexpr double kFriction = 0.8;

// Slower than this for that long, a body sleeps and costs nothing.
constexpr double kRestSpeed = 0.01;
constexpr double kRestTurnRate = 0.3;
constexpr double kRestSeconds = 0.1;

btRigidBody::btRigidBodyConstructionInfo Describe(btCollisionShape& shape, double mass,
                                                  const Eigen::Isometry3d& X_WB) {
  btVector3 inertia(0, 0, 0);
  if (mass > 0) shape.calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
  info.m_startWorldTransform = ToBullet(X_WB);
  info.m_friction = kFriction;
  info.m_linearSleepingThreshold = kRestSpeed;
  info.m_angularSleepingThreshold = kRestTurnRate;
  return info;
}

}  // namespace

btTransform ToBullet(const Eigen::Isometry3d& X) {
  btTransform transform;
  transform.setFromOpenGLMatrix(X.data());
  return transform;
}

Eigen::Isometry3d ToEigen(const btTransform& X) {
  Eigen::Isometry3d pose;
  X.getOpenGLMatrix(pose.data());
  return pose;
}

// Sweep and prune, because Bullet's usual tree orders its nodes by their addresses.
Physics::Physics()
    : broadphase_(-kHalfExtent * btVector3(1, 1, 1), kHalfExtent * btVector3(1, 1, 1),
                  /*maxHandles=*/16384, /*pairCache=*/nullptr, /*disableRaycastAccelerator=*/true) {
  gDeactivationTime = kRestSeconds;
  // Boxes are padded by this. The default of 20 mm chains neighbours into one island, all awake.
  gContactBreakingThreshold = 0.002;
  // This makes that threshold a length, not a share of a body's size.
  dispatcher_.setDispatcherFlags(0);
  world_.setGravity({0, 0, -kGravity});
  world_.setForceUpdateAllAabbs(false);
  world_.getPairCache()->setOverlapFilterCallback(&filter_);
  world_.getSolverInfo().m_numIterations = kSolverIterations;
  world_.getSolverInfo().m_leastSquaresResidualThreshold = kSolvedSpeed * kSolvedSpeed;
  world_.getSolverInfo().m_erp = kGripStiffness;
}

bool Physics::PairFilter::needBroadphaseCollision(btBroadphaseProxy* a,
                                                  btBroadphaseProxy* b) const {
  const auto& one = *static_cast<const btCollisionObject*>(a->m_clientObject);
  const auto& other = *static_cast<const btCollisionObject*>(b->m_clientObject);
  return Part::Of(one) != Part::Of(other) && !(one.isStaticObject() && other.isStaticObject());
}

Body::Body(Physics& physics, Part part, std::unique_ptr<btCollisionShape> shape, double mass,
           const Eigen::Isometry3d& X_WB)
    : physics_(physics), shape_(std::move(shape)), body_(Describe(*shape_, mass, X_WB)) {
  part.Mark(body_);
  physics_.world().addRigidBody(&body_);
  // Sweep and prune keeps the box that queries use only when it is updated, which a fixed body
  // never is.
  physics_.world().updateSingleAabb(&body_);
}

}  // namespace tandem::sim
