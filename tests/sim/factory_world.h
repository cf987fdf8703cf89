#pragma once

#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "arms/planner.h"
#include "sim/referee.h"
#include "tests/support/cells.h"

namespace tandem::testing {

/// The factory with no agents and nothing fed. Tests drive arm1 past its guard, under the referee.
class FactoryWorld : public ::testing::Test {
 protected:
  explicit FactoryWorld(const launcher::Overrides& overrides = {})
      : world_(Factory(overrides).world.cell, 0, 1) {}

  static sim::PieceDescription PieceAt(const Eigen::Vector3d& p_WS, const char* shape = "square") {
    return {.shape = *FindNamed(vision::BuiltInShapes(), shape), .p_WS = p_WS};
  }

  void Step() {
    world_.Step();
    referee_.Observe();
  }
  void Settle() {
    do {
      Step();
    } while (world_.IsActive() && world_.time() < std::chrono::minutes(1));
  }
  void Start(const arms::Plan& plan, arms::Until until = arms::Until::kEnd) {
    ASSERT_EQ(arm_.Follow(std::get<arms::Trajectory>(plan), until), std::nullopt);
  }
  void Touch(const Eigen::Vector3d& p_WT, const std::optional<arms::Load>& load = {}) {
    Start(planner_.Approach(q(), p_WT, load), arms::Until::kContact);
    Settle();
  }
  void TouchAndGrip(const Eigen::Vector3d& p_WT) {
    Touch(p_WT);
    arm_.Grip();
    Settle();
  }
  [[nodiscard]] arms::Plan MotionTo(const Eigen::Vector3d& p_WT) const {
    return planner_.MoveTo(q(), planner_.PostureAt(p_WT).value());
  }

  [[nodiscard]] const Eigen::VectorXd& q() const { return arm_.state().q_commanded; }
  [[nodiscard]] Eigen::Isometry3d X_WT() const { return arm_.kinematics().X_WT(arm_.state().q); }

  bool holds_claim_ = true;
  sim::World world_;
  sim::Referee referee_{world_, [this](std::size_t, const std::string&) { return holds_claim_; }};
  sim::SimulatedArm& arm_ = world_.arms()[0];
  arms::Planner planner_{arm_.kinematics(), {}, q()};
};

}  // namespace tandem::testing
