// Whole runs of the soccer scenarios.

#include <gmock/gmock.h>

#include "tests/bodies/udp_pitch.h"
#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class Soccer : public ::testing::Test {
 protected:
  static std::string Play(const std::string& target, const std::vector<std::string>& settings,
                          int seed = 1) {
    std::vector<std::string> words = {
        "run", target, "--headless", "--seed", std::to_string(seed), "--speed", "max"};
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    const Command::Result result = Tandem(words);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, ::testing::Not(HasSubstr("warning")));
    return result.out;
  }

  [[nodiscard]] std::string PlayOwn(const std::string& plans,
                                    const std::string& agents = "red") const {
    folder_.Write("red.asl", plans);
    folder_.Write("own.mas2j", "MAS own { environment: soccer.Match(cycles(200)) agents: " +
                                   agents + "; classpath: \"soccer.so\"; }");
    return Play(folder_ / "own.mas2j", {});
  }

  static int NumberAfter(const std::string& words, const std::string& text) {
    return std::stoi(text.substr(text.rfind(words) + words.size()));
  }

  ScratchFolder folder_;
};

TEST_F(Soccer, AHalfHasGoalsAndItsSeedRepeatsIt) {
  const std::string match = Play("soccer", {});
  EXPECT_THAT(match, AllOf(HasSubstr("Goal for red at cycle"), HasSubstr("Goal for blue at cycle"),
                           HasSubstr("After 3000 cycles, with 0 missed: red ")));
  EXPECT_EQ(Play("soccer", {}), match);
  EXPECT_NE(Play("soccer", {}, 2), match);
}

TEST_F(Soccer, ALonePlayerScoresWithin220CyclesInTheMeanOf30Starts) {
  int cycles = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    cycles += NumberAfter("Goal for red at cycle ",
                          Play("soccer", {"red=1", "blue=0", "start=random", "goals=1"}, seed));
  }
  EXPECT_LE(cycles / 30, 220);
}

TEST_F(Soccer, APlayerPassesToABetterPlacedMateAndCallsToIt) {
  EXPECT_THAT(PlayOwn(R"(
      +!line_up : number(1) <- move(-0.5, 0).
      +!line_up <- move(-0.1, 30).
      +!play : number(1) & mode(kick_off, _) & not better_placed(_, _, _) <- turn(0); !play.
      +!play : number(2) & not lining_up & not called & position(X, Y, _) & (X < 12 | Y > 6) & bearing(16, 4, _, A) <-
          if (math.abs(A) > 10) { !face(A); } else { dash(100); }; !play.
      +!play : number(2) & not lining_up & not called <- turn(0); !play.
      +called <- .print(called).
      { include(")" TANDEM_SOURCE_DIR R"(/scenarios/soccer/player.asl") })",
                      "red #2"),
              HasSubstr("[red2] called"));
}

TEST_F(Soccer, AnActionEndsInTheCycleThatCountsItAndFailsIfTheServerDidNotRunIt) {
  EXPECT_THAT(PlayOwn(R"(
      +cycle(10) <- turn(90); ?cycle(A); dash(50); ?cycle(B); .print(A, " ", B); !kick.
      +!kick <- kick(100, 0).
      -!kick[error(Why)] <- .print(Why).)"),
              HasSubstr("[red] 11 12\n[red] not_run\n"));
}

TEST_F(Soccer, PerceptsDoNotPileUpBehindASlowPlan) {
  EXPECT_THAT(PlayOwn(R"(
      @slow[atomic] +cycle(10) <- .wait(5050); .findall(C, cycle(C), All); .print(All).)"),
              AllOf(HasSubstr("[red] [60]\n"), HasSubstr("with 0 missed")));
}

TEST_F(Soccer, OneSettingTakesElevenPlayersToAServerOverUdp) {
  const soccer::UdpPitch server(11);
  EXPECT_THAT(Play("soccer", {"server=" + server.address(), "red=11", "blue=0", "cycles=600"}),
              ContainsRegex("After 600 cycles, with 0 missed: red [1-9]"));
}

TEST_F(Soccer, LearnedChoicesBeatTheWrittenOrderOnOtherSeeds) {
  const std::string out = Play("soccer-learning", {});
  EXPECT_GT(NumberAfter("as learned: ", out), NumberAfter("as written: ", out));
}

TEST_F(Soccer, ASettingThatItLacksOrOfTheWrongKindIsBadInput) {
  const Command::Result unknown = Tandem({"run", "soccer", "--headless", "--set", "cycle=5"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, AllOf(HasSubstr("has no setting cycle"), HasSubstr("cycles")));
  EXPECT_THAT(Tandem({"check", "soccer", "--set", "red=many"}).err, HasSubstr("expected a number"));
  EXPECT_THAT(Tandem({"check", "soccer", "--set", "red=1.5"}).err, HasSubstr("a whole number"));
}

}  // namespace
}  // namespace tandem::testing
