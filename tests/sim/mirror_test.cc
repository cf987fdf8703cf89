#include "sim/mirror.h"

#include "tests/sim/factory_world.h"

namespace tandem::testing {
namespace {

// An arm in a second, empty world stands in for the real one.
class MirroredArm : public FactoryWorld {
 protected:
  void Run() {
    do {
      lab_.Step();
      mirror_.BeforeStep();
      Step();
    } while (mirror_.State().moving || mirror_.State().tool_busy);
  }
  void Move(const arms::Plan& plan, arms::Until until) {
    ASSERT_EQ(mirror_.Follow(std::get<arms::Trajectory>(plan), until), std::nullopt);
    Run();
  }
  [[nodiscard]] const Eigen::VectorXd& q_real() const { return real_.state().q_commanded; }

  const Eigen::Vector3d p_WS_{0.4, 0.1, 0};
  sim::World lab_{Factory().world.cell, 0, 1};
  sim::SimulatedArm& real_ = lab_.arms()[0];
  sim::Mirror mirror_{real_, arm_, /*virtual_pieces=*/true};
};

TEST_F(MirroredArm, IsMovingUntilItsTwinHasCaughtUp) {
  const Eigen::Vector3d p_WT(0.8, 0, 0.2);
  Move(MotionTo(p_WT), arms::Until::kEnd);
  EXPECT_LT((X_WT().translation() - p_WT).norm(), 0.001);
  EXPECT_EQ(mirror_.State().ending, arms::Ending::kArrived);
}

TEST_F(MirroredArm, StopsOnAVirtualPieceAndLiftsItWithoutItsRealTool) {
  const sim::PieceDescription piece = PieceAt(p_WS_);
  const int id = world_.AddPiece(piece);
  const Eigen::Vector3d p_WP = p_WS_ + piece.height * Eigen::Vector3d::UnitZ();
  Move(planner_.Approach(q_real(), p_WP, {}, {.above = 0.015, .below = 0.015}), arms::Until::kSeal);
  EXPECT_EQ(mirror_.State().ending, arms::Ending::kContact);
  EXPECT_NEAR(real_.kinematics().X_WT(q_real()).translation().z(), piece.height, 0.005);

  mirror_.Grip();
  Run();
  Move(planner_.Lift(q_real(), 0.05), arms::Until::kEnd);
  EXPECT_TRUE(mirror_.State().holding);
  EXPECT_EQ(arm_.held_piece(), id);
  EXPECT_FALSE(real_.state().holding);
}

}  // namespace
}  // namespace tandem::testing
