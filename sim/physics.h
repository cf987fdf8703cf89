#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <Eigen/Geometry>
#include <btBulletDynamicsCommon.h>

#include "agents/runtime/time.h"

namespace tandem::sim {

/// One step of the physics. It is a whole number of a real arm's 1 ms control cycles.
inline constexpr Duration kStep = std::chrono::milliseconds(4);
inline constexpr double kStepSeconds = ToSeconds(kStep);

/// Bullet's default of 40 mm would float a piece above the table.
inline constexpr double kCollisionMargin = 0.0005;

inline btVector3 ToBullet(const Eigen::Vector3d& v) { return {v.x(), v.y(), v.z()}; }
inline Eigen::Vector3d ToEigen(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
[[nodiscard]] btTransform ToBullet(const Eigen::Isometry3d& X);
[[nodiscard]] Eigen::Isometry3d ToEigen(const btTransform& X);

/// What a collision object is part of. It is kept in the object's user indices.
struct Part {
  enum class Kind : std::uint8_t { kFurniture, kArm, kPiece };

  Kind kind;
  int number;  ///< Among those of its kind.

  [[nodiscard]] static Part Of(const btCollisionObject& object) {
    return {static_cast<Kind>(object.getUserIndex()), object.getUserIndex2()};
  }
  void Mark(btCollisionObject& object) const {
    object.setUserIndex(static_cast<int>(kind));
    object.setUserIndex2(number);
  }

  friend auto operator<=>(const Part&, const Part&) = default;
};

/// A Bullet world, set up for small parts and for runs that repeat bit for bit.
class Physics {
 public:
  Physics();
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;

  [[nodiscard]] btMultiBodyDynamicsWorld& world() { return world_; }
  [[nodiscard]] const btMultiBodyDynamicsWorld& world() const { return world_; }
  void Step() { world_.stepSimulation(kStepSeconds, /*maxSubSteps=*/0); }

  /// Calls `visit(a, b)` for each two objects that were nearer than `gap` in the last step.
  template <class Visit>
  void ForEachContact(double gap, Visit visit) const {
    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
      for (int j = 0; j < manifold.getNumContacts(); ++j) {
        if (manifold.getContactPoint(j).getDistance() >= gap) continue;
        visit(*manifold.getBody0(), *manifold.getBody1());
        break;
      }
    }
  }

 private:
  // The links of one arm do not push each other: their capsules overlap at every joint.
  struct PairFilter final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
  };

  // It leaves out two passes over every link, which serve only soft and kinematic bodies.
  struct RigidWorld final : btMultiBodyDynamicsWorld {
    using btMultiBodyDynamicsWorld::btMultiBodyDynamicsWorld;
    void predictUnconstraintMotion(btScalar step) override {
      // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent adds the pass that is left out.
      btDiscreteDynamicsWorld::predictUnconstraintMotion(step);
    }
    void saveKinematicState(btScalar /*step*/) override {}
  };

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  PairFilter filter_;
  btAxisSweep3 broadphase_;
  btMultiBodyConstraintSolver solver_;
  RigidWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

/// A rigid body that is in the world for as long as it lives. With no mass, it is fixed.
class Body {
 public:
  Body(Physics& physics, Part part, std::unique_ptr<btCollisionShape> shape, double mass,
       const Eigen::Isometry3d& X_WB);
  ~Body() { physics_.world().removeRigidBody(&body_); }
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;

  [[nodiscard]] btRigidBody& rigid() { return body_; }
  [[nodiscard]] const btRigidBody& rigid() const { return body_; }

 private:
  Physics& physics_;
  std::unique_ptr<btCollisionShape> shape_;  // Before body_, which points to it.
  btRigidBody body_;
};

}  // namespace tandem::sim
