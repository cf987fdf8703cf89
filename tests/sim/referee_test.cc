#include "sim/piece_editor.h"
#include "tests/sim/factory_world.h"

namespace tandem::testing {
namespace {

using Referee = FactoryWorld;

TEST_F(Referee, JudgesEachPieceByWhereItComesToRest) {
  world_.AddPiece(PieceAt({0.66, 0.22, 0.05}, "square"));  // Its own bin.
  world_.AddPiece(PieceAt({1.10, 0.05, 0}, "hexagon"));    // Rejected, having no bin.
  world_.AddPiece(PieceAt({0.88, 0.22, 0}, "square"));     // The bin for circles.
  world_.AddPiece(PieceAt({1.10, -0.05, 0}, "circle"));    // Rejected, though it has a bin.
  world_.AddPiece(PieceAt({0.1, 0.1, 0}, "triangle"));     // Still on its way.
  world_.AddPiece(PieceAt({1.0, 1.0, 0}, "triangle"));     // Beside the tables.
  Step();
  EXPECT_EQ(referee_.score().sorted, 0);

  Settle();
  const sim::Score score = referee_.score();
  EXPECT_EQ(std::tuple(score.fed, score.sorted, score.missorted, score.lost),
            std::tuple(6, 2, 2, 1));
}

TEST_F(Referee, StillCountsThePiecesOfABinThatWasEmptied) {
  world_.AddPiece(PieceAt({0.66, 0.22, 0}, "square"));
  world_.AddPiece(PieceAt({0.88, 0.22, 0}, "circle"));
  Settle();
  world_.Empty(*FindNamed(world_.cell().places, "a_square"));
  Step();

  EXPECT_EQ(world_.pieces().size(), 1);
  EXPECT_EQ(std::pair(referee_.score().sorted, referee_.score().lost), std::pair(2, 0));
}

TEST_F(Referee, CountsAPieceThatTheUserTakesAwayBeforeItsFirstStep) {
  observed::PieceEdit edit;
  edit.set_kind(observed::PieceEdit::REMOVE);
  edit.set_id(world_.AddPiece(PieceAt({0.1, 0.1, 0})));
  Publisher publisher;
  sim::PieceEditor(world_, referee_, publisher).Apply(edit.SerializeAsString());
  EXPECT_EQ(std::pair(referee_.score().fed, referee_.score().taken_away), std::pair(1, 1));
}

TEST_F(Referee, AfterAFaultExcusesOnlyWhatNoArmCouldPutRight) {
  const int in_reach = world_.AddPiece(PieceAt({0.9, -0.3, 0}));
  referee_.ObservePieces();
  referee_.NoteDisturbed(in_reach);
  world_.AddPiece(PieceAt({1.6, 0.4, 0}));                     // Too far.
  world_.AddPiece(PieceAt({1.0, 1.0, 0}));                     // Beside the tables.
  world_.AddPiece(PieceAt({0.88, 0.22, 0.05}));                // In the bin for circles.
  world_.AddPiece(PieceAt({0.66, 0.105, 0.045}, "triangle"));  // On the edge of a wall.
  Settle();

  const sim::Score score = referee_.score();
  EXPECT_TRUE(referee_.IsOpen(in_reach));
  EXPECT_EQ(std::tuple(score.out_of_reach, score.dropped_into_bin, score.toppled),
            std::tuple(2, 1, 1));
  EXPECT_EQ(std::pair(score.missorted, score.lost), std::pair(0, 0));
}

TEST_F(Referee, StillCountsAPieceThatAnArmPutsInTheWrongBinAfterAFault) {
  const int id = world_.AddPiece(PieceAt({0.9, -0.1, 0}));
  referee_.ObservePieces();
  referee_.NoteDisturbed(id);
  TouchAndGrip({0.9, -0.1, 0.03});
  Touch({0.88, 0.22, 0.03}, arms::Load{0.025, 0.03});
  arm_.Release();
  Settle();
  EXPECT_EQ(std::pair(referee_.score().missorted, referee_.score().excused()), std::pair(1, 0));
}

TEST_F(Referee, CountsEachEntryIntoAZoneWithoutItsClaimOnce) {
  Start(MotionTo({0.1, 0.1, 0.2}));
  Settle();
  EXPECT_EQ(referee_.score().zone_violations, 0);

  holds_claim_ = false;
  Start(MotionTo({0.8, 0.2, 0.2}));
  Settle();
  EXPECT_EQ(referee_.score().zone_violations, 1);
  EXPECT_EQ(referee_.score().collisions, 0);
}

TEST_F(Referee, CountsAnArmHittingTheFurniture) {
  Start(planner_.Lift(q(), -0.21));
  Settle();
  EXPECT_GE(referee_.score().collisions, 1);
}

TEST_F(Referee, CountsAnArmHittingAnother) {
  Start(MotionTo({0.2, 0.45, 0.3}));
  Settle();
  EXPECT_GE(referee_.score().collisions, 1);
}

TEST_F(Referee, CountsAnArmHittingItselfAndEachBrokenLimit) {
  sim::ArmMonitor monitor(arm_.kinematics(), world_.cell().zones, [](auto&) { return true; });
  Eigen::VectorXd folded = q();
  monitor.Observe(folded);
  folded[0] += 0.02;  // In one step, which is 5 rad/s.
  monitor.Observe(folded);
  EXPECT_EQ(std::pair(monitor.limit_violations(), monitor.self_collisions()), std::pair(1, 0));

  folded << 0, 0.6, 0, -3.05, 0, 1.5, 0;
  monitor.Observe(folded);
  EXPECT_EQ(monitor.self_collisions(), 1);
}

TEST(Feeder, PresentsOnePieceAtATimeUnderTheSeed) {
  const robot::Cell cell = Factory({{"feeders.feeder.delay", "100ms"}}).world.cell;
  const auto first_piece = [&](std::uint64_t seed) {
    sim::World world(cell, 5, seed);
    while (world.pieces().empty()) world.Step();
    EXPECT_EQ(world.time(), std::chrono::milliseconds(100));
    for (int i = 0; i < 100; ++i) world.Step();
    EXPECT_EQ(world.pieces().size(), 1);
    return world.pieces().at(1).p_WP();
  };
  EXPECT_EQ(first_piece(1), first_piece(1));
  EXPECT_NE(first_piece(1), first_piece(2));
}

}  // namespace
}  // namespace tandem::testing
