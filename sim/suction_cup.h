#pragma once

#include <memory>

#include <BulletDynamics/Featherstone/btMultiBodyFixedConstraint.h>

#include "sim/articulation.h"

namespace tandem::sim {

/// The cup on an arm. It holds a piece only if the whole of its lip is on one flat face, and lets
/// go when the piece is pulled harder than the suction can bear.
class SuctionCup {
 public:
  /// `physics` and `arm` must outlive it.
  SuctionCup(Physics& physics, Articulation& arm, const arms::Tool& tool)
      : physics_(physics), arm_(arm), tool_(tool) {}
  ~SuctionCup() { Detach(); }
  SuctionCup(const SuctionCup&) = delete;
  SuctionCup& operator=(const SuctionCup&) = delete;

  void Grip();
  void Release();
  /// Call it after each step.
  void Update();

  /// Whether the vacuum is still building, or being let out.
  [[nodiscard]] bool busy() const { return steps_left_ > 0; }
  [[nodiscard]] const btRigidBody* held() const { return held_; }
  /// Whether the lip, or the piece on it, is against something.
  [[nodiscard]] bool IsTouching() const;

 private:
  [[nodiscard]] btRigidBody* FindSeal() const;
  void Attach(btRigidBody& piece);
  void Detach();

  Physics& physics_;
  Articulation& arm_;
  arms::Tool tool_;
  bool sucking_ = false;
  int steps_left_ = 0;
  btRigidBody* held_ = nullptr;
  btVector3 p_TP_;  // Where the held piece's centre was when it was gripped.
  std::unique_ptr<btMultiBodyFixedConstraint> grip_;
};

}  // namespace tandem::sim
