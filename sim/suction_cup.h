#pragma once

#include <memory>

#include <BulletDynamics/Featherstone/btMultiBodyFixedConstraint.h>

#include "sim/simulated_tool.h"

namespace tandem::sim {

/// The cup on an arm. It holds a piece only if the whole of its lip is on one flat face, and lets
/// go when the piece is pulled harder than the suction can bear.
class SuctionCup final : public SimulatedTool {
 public:
  /// `physics` and `arm` must outlive it.
  SuctionCup(Physics& physics, Articulation& arm, const arms::Tool& tool)
      : SimulatedTool(physics, arm), tool_(tool) {}
  ~SuctionCup() override { Detach(); }

  void Grip() override;
  void Release() override;
  void Update() override;
  /// Whether the vacuum is still building, or being let out.
  [[nodiscard]] bool busy() const override { return steps_left_ > 0; }

 private:
  [[nodiscard]] bool IsTipTouching() const override;
  [[nodiscard]] btRigidBody* FindSeal() const;
  void Attach(btRigidBody& piece);
  void Detach();

  arms::Tool tool_;
  bool sucking_ = false;
  int steps_left_ = 0;
  btVector3 p_TP_;  // Where the held piece's centre was when it was gripped.
  std::unique_ptr<btMultiBodyFixedConstraint> grip_;
};

}  // namespace tandem::sim
