#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "agents/robot/cell/scene.pb.h"
#include "agents/runtime/random.h"
#include "tests/support/watched_run.h"

namespace tandem::testing {
namespace {

using observed::PieceEdit;
using ::testing::HasSubstr;

// The user's hand in a factory that is fed two pieces.
class Editing : public ::testing::Test {
 protected:
  void RunTo(const std::string& breakpoint) {
    run_.Break(breakpoint);
    ASSERT_NE(run_.Continue(), "");
  }

  std::string Edit(PieceEdit::Kind kind, int id, double x = 0, double y = 0,
                   const std::string& shape = "") {
    PieceEdit edit;
    edit.set_kind(kind);
    edit.set_id(id);
    edit.set_x(x);
    edit.set_y(y);
    edit.set_shape(shape);
    return run_.EditWorld(edit.SerializeAsString());
  }

  void ExpectSorted(int pieces) {
    const Command::Result result = run_.Finish();
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(nlohmann::json::parse(folder_.Read("report.json"))["sorted"], pieces);
  }

  ScratchFolder folder_;
  WatchedRun run_{{"factory", "--pieces", "2", "--report", folder_ / "report.json"}};
};

TEST_F(Editing, APieceMovedAfterItWasSeenIsFoundAgain) {
  RunTo("belief object(_)[at(feeder)]");
  EXPECT_THAT(Edit(PieceEdit::MOVE, 1, -0.125, -0.425), HasSubstr("Moved the"));
  ExpectSorted(2);
}

TEST_F(Editing, APieceMovedToTheExchangeIsFetchedFromThere) {
  RunTo("belief object(_)[at(feeder)]");
  EXPECT_THAT(Edit(PieceEdit::MOVE, 1, 0.1, 0.1), HasSubstr("Moved the"));
  ExpectSorted(2);
}

TEST_F(Editing, APieceAddedWhereTheProducerMeantToSetOneDownIsSortedToo) {
  RunTo("belief presence(exchange, held(arm2))");
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, 0.1, 0.1, "hexagon"), HasSubstr("Added piece"));
  ExpectSorted(3);
}

TEST_F(Editing, APieceTakenFromUnderTheConsumerIsNoLongerWanted) {
  RunTo("arm1@belief object(_)[at(exchange)]");
  EXPECT_THAT(Edit(PieceEdit::REMOVE, 1), HasSubstr("Took the"));
  ExpectSorted(1);
}

TEST_F(Editing, APileAsTallAsItMayBeIsSortedFromTheTop) {
  for (int i = 0; i < 3; ++i)
    EXPECT_THAT(Edit(PieceEdit::ADD, 0, 0.1, 0.1, "square"), HasSubstr("Added"));
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, 0.1, 0.1, "square"), HasSubstr("too tall"));
  ExpectSorted(5);
}

TEST_F(Editing, PiecesLeftInAwkwardSpotsOutsideEveryPlaceAreFound) {
  const std::array<std::pair<double, double>, 4> spots = {{
      {-0.2, -0.478},  // Over a table's edge.
      {0.66, 0.08},    // Against a bin's wall.
      {0.13, 0.47},    // Under a parked arm.
      {0.25, -0.02},   // In the zone.
  }};
  for (const auto& [x, y] : spots) {
    EXPECT_THAT(Edit(PieceEdit::ADD, 0, x, y, "triangle"), HasSubstr("Added"));
  }
  ExpectSorted(6);
}

TEST_F(Editing, AnEditThatCannotBeMadeSaysWhyAndChangesNothing) {
  RunTo("belief holding(_)");
  EXPECT_THAT(Edit(PieceEdit::REMOVE, 1), HasSubstr("arm2 is holding"));
  EXPECT_THAT(Edit(PieceEdit::REMOVE, 99), HasSubstr("no piece 99"));
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, 5, 5, "square"), HasSubstr("no table"));
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, NAN, 0, "square"), HasSubstr("finite"));
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, 0.1, 0.1, "blob"), HasSubstr("no shape called 'blob'"));
  EXPECT_THAT(Edit(PieceEdit::ADD, 0, -0.4, 0, "square"), HasSubstr("arm2 is in the way"));
  ExpectSorted(2);
}

class Meddling : public Editing, public ::testing::WithParamInterface<int> {};

TEST_P(Meddling, AtRandomMomentsLeavesEveryPieceSortedWithNoCollision) {
  Random random(GetParam(), "meddling");
  std::string story;
  for (int edit = 0; edit < 4; ++edit) {
    run_.Break("belief");
    for (std::size_t stops = 1 + random.Index(12); stops > 0; --stops) run_.Continue();
    const auto pieces = run_.board.All<observed::Piece>();
    if (!run_.status.has_halt() || pieces.empty()) break;
    const auto id = static_cast<int>(pieces[random.Index(pieces.size())]->id());
    const auto kind = static_cast<PieceEdit::Kind>(random.Index(3));
    const bool at_feeder = random.Index(2) == 0;
    const double x = (at_feeder ? -0.08 : 0.1) + random.Uniform(-0.025, 0.025);
    const double y = (at_feeder ? -0.38 : 0.1) + random.Uniform(-0.025, 0.025);
    story += std::to_string(run_.status.time() / 1'000'000) +
             " ms: " + Edit(kind, id, x, y, "circle") + '\n';
  }
  const Command::Result result = run_.Finish();
  EXPECT_EQ(result.status, 0) << story << result.err;
}

INSTANTIATE_TEST_SUITE_P(Seed, Meddling, ::testing::Range(1, 7),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace tandem::testing
