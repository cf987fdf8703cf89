#include "tests/cells/own_cell.h"

namespace tandem::testing {
namespace {

using ::testing::HasSubstr;

struct Verdict {
  const char* name;
  const char* formula;
  bool is_met;
};

class GoalOfTwoRedSquares : public OwnCell, public ::testing::WithParamInterface<Verdict> {};

TEST_P(GoalOfTwoRedSquares, DecidesTheRun) {
  Describe(std::string(R"(
    extends: bench
    pieces: 2
    patience: 5s
    feeders: {feeder: {shapes: [square], colours: [red]}}
    agents: {sorter: {plans: turner.asl}}
    rules: binned(P) :- place(P, squares).
    goal: )") +
           GetParam().formula);
  folder_.Write("turner.asl", R"(!go. +!go <- .park; .wait(piece(feeder, square, red));
      .pick_up_object(feeder, square, red); .drop_object(squares, 0.5); !go.)");
  EXPECT_EQ(Run({}, GetParam().is_met ? 0 : 1)["goal_met"], GetParam().is_met);
}

INSTANTIATE_TEST_SUITE_P(
    Formulas, GoalOfTwoRedSquares,
    ::testing::Values(Verdict{"Count", ".count(binned(_), 2)", true},
                      Verdict{"TooMany", ".count(binned(_), 3)", false},
                      Verdict{"Colour", "binned(P) & colour(P, red) & shape(P, square)", true},
                      Verdict{"OtherColour", "binned(P) & colour(P, blue)", false},
                      Verdict{"AngleUpToSymmetry", "binned(P) & angle(P, 0.5 + math.pi / 2, 0.05)",
                              true},
                      Verdict{"OtherAngle", "binned(P) & angle(P, 0.8, 0.05)", false},
                      Verdict{"InTime", "binned(2) & time(2, T) & T < 15", true},
                      Verdict{"TooLate", "binned(2) & time(2, T) & T < 2", false}),
    [](const auto& info) { return info.param.name; });

class MistakenGoal : public OwnCell {};

TEST_F(MistakenGoal, IsFoundBeforeTheRun) {
  Describe("extends: bench\ngoal: color(P, red)");
  EXPECT_THAT(Errors(), HasSubstr("did you mean 'colour/2'?"));
  Describe("extends: bench\ngoal: place(P, squars)");
  EXPECT_THAT(Errors(), HasSubstr("did you mean 'squares'?"));
  Describe("extends: bench\ngoal: .count(sorted(_), N) & M >= 2");
  EXPECT_THAT(Errors(), HasSubstr("M is compared before"));
  Describe("extends: bench\ngoal: sorted(P) &");
  EXPECT_THAT(Errors(), HasSubstr("scenario.yaml:2:7: error: in goal"));
}

}  // namespace
}  // namespace tandem::testing
