#pragma once

#include "sim/articulation.h"

namespace tandem::sim {

/// What is on an arm's flange. As it stands it is the bare flange, which holds nothing.
class SimulatedTool {
 public:
  /// `physics` and `arm` must outlive it.
  SimulatedTool(Physics& physics, Articulation& arm) : physics_(physics), arm_(arm) {}
  virtual ~SimulatedTool() { LetGo(); }
  SimulatedTool(const SimulatedTool&) = delete;
  SimulatedTool& operator=(const SimulatedTool&) = delete;

  virtual void Grip() {}
  virtual void Release() {}
  /// Call it after each step.
  virtual void Update() {}

  /// Whether a grip or a release is still under way.
  [[nodiscard]] virtual bool busy() const { return false; }
  [[nodiscard]] const btRigidBody* held() const { return held_; }
  /// Whether the tip, or the piece that it holds, is against something.
  [[nodiscard]] bool IsTouching() const;
  /// Whether any part of the arm, or that piece, is within Bullet's reach of a contact.
  [[nodiscard]] bool IsNearAnything() const;

 protected:
  [[nodiscard]] virtual bool IsTipTouching() const;
  /// These two only keep the books: a piece that is held never sleeps.
  void Hold(btRigidBody& piece);
  void LetGo();

  [[nodiscard]] Physics& physics() const { return physics_; }
  [[nodiscard]] Articulation& arm() const { return arm_; }

 private:
  Physics& physics_;
  Articulation& arm_;
  btRigidBody* held_ = nullptr;
};

}  // namespace tandem::sim
