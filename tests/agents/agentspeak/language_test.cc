#include <filesystem>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/society.h"

namespace tandem::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const fs::path kPrograms = TANDEM_SOURCE_DIR "/tests/agents/agentspeak/conformance";

std::vector<fs::path> FilesIn(const fs::path& folder, const std::string& extension) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == extension) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

// NAME.expected is what Jason 3.3 prints for NAME.asl, or for the agents in the folder NAME.
class Conformance : public ::testing::TestWithParam<fs::path> {};

TEST_P(Conformance, PrintsWhatJasonPrints) {
  const fs::path folder = kPrograms / GetParam().stem();
  Society society;
  for (const fs::path& file : fs::is_directory(folder)
                                  ? FilesIn(folder, ".asl")
                                  : std::vector<fs::path>{folder.string() + ".asl"}) {
    society.SpawnMind(file.stem(), ReadSourceFile(file).text);
  }
  EXPECT_EQ(society.Run(), LocalPlatform::Ending::kStopped);

  std::ostringstream printed;
  for (const std::string& line : society.labelled) printed << line << '\n';
  EXPECT_EQ(printed.str(), ReadSourceFile(GetParam()).text);
}

INSTANTIATE_TEST_SUITE_P(AgentSpeak, Conformance,
                         ::testing::ValuesIn(FilesIn(kPrograms, ".expected")),
                         [](const auto& test) { return test.param.stem().string(); });

TEST(AgentSpeak, AFailedGoalGivesItsFailurePlanTheVariablesUnbound) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !find(X); .print(X).
      +!find(X) <- X = first; !deeper(X).
      +!deeper(_) <- .fail.
      -!find(second).)"),
              ElementsAre("second"));
}

TEST(AgentSpeak, AFailureWithNoPlanIsReportedWithItsLineAndEndsOnlyThatIntention) {
  EXPECT_THAT(RunProgram("!bad. !good.\n+!bad <- ?absent(1).\n+!good <- .wait(5); .print(fine)."),
              ElementsAre("fine", AllOf(HasSubstr("+!bad failed"),
                                        HasSubstr("test_goal_failed at a.asl:2 in absent(1)"))));
}

TEST(AgentSpeak, ASubgoalsBindingsDoNotOutliveAPassOfALoop) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !twice(Free); .print(Free).
      +!twice(V) <- for (.range(I, 1, 2)) { !same(I, V); .print(V); }.
      +!same(X, X).)"),
              ElementsAre("1", "2", "Free"));
}

TEST(AgentSpeak, GoalsNestFarDeeperThanTheCppStackCould) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !depth(200000, D); .print(D).
      +!depth(0, 0).
      +!depth(N, D) <- !depth(N - 1, Below); D = Below + 1.)"),
              ElementsAre("200000"));
}

TEST(AgentSpeak, RunawayRecursionFailsTheGoalWithAMessage) {
  const std::string handler = " !go. -!go[error_msg(M)] <- .print(M).";
  EXPECT_THAT(RunProgram("+!go <- !down. +!down <- !down; true." + handler),
              ElementsAre(HasSubstr("goals nest more than")));
  EXPECT_THAT(RunProgram("+!go <- !wrap(a). +!wrap(X) <- !wrap(f(X))." + handler),
              ElementsAre(HasSubstr("nests more than 500 deep")));
  EXPECT_THAT(RunProgram("+!go <- ?p. p :- .findall(x, p, _)." + handler),
              ElementsAre(HasSubstr("queries nest more than")));
}

TEST(AgentSpeak, RulesBacktrackIntoActions) {
  EXPECT_THAT(RunProgram(R"(
      pair(A, B) :- .member(A, [1, 2, 3]) & .range(B, A, 3) & (A + B) mod 2 == 1.
      !go. +!go <- .findall([A, B], pair(A, B), L); .print(L).)"),
              ElementsAre("[[1,2],[2,3]]"));
}

TEST(AgentSpeak, ActionsWorkOnSetsAndOnText) {
  EXPECT_THAT(RunProgram(R"asl(
      !go. +!go <-
        .union([c, a], [b, a], U); .intersection([c, a], [a, b], I); .difference([c, a], [a], D);
        .print(U, I, D);
        .concat("n", 1, f(2), S); .upper_case(S, Up); .reverse("größe", R); .print(Up, " ", R);
        .findall(P, .substring("an", "banana", P), Ps); .delete("a", "banana", B); .print(Ps, B);
        .term2string(T, "pos(1)"); T = pos(N); .print(N + 1).)asl"),
              ElementsAre("[a,b,c][a][c]", "N1F(2) eßörg", "[1,3]bnn", "2"));
}

TEST(AgentSpeak, TextIsCutByCharactersRatherThanBytes) {
  EXPECT_THAT(
      RunProgram(
          R"(!go. +!go <- .substring("aéb", P, 0, 2); .substring("b", "aéb", I); .print(P, I).)"),
      ElementsAre("aé2"));
}

TEST(AgentSpeak, DroppingEverythingSparesTheIntentionThatAsks) {
  for (const std::string action : {".drop_all_desires", ".drop_all_intentions"}) {
    EXPECT_THAT(RunProgram("!old. !go. +!old <- .wait(100); .print(old). +!go <- .wait(10); " +
                           action + "; .print(new)."),
                ElementsAre("new"));
  }
}

TEST(AgentSpeak, AWrongArgumentInAContextIsReportedAndTheSearchGoesOn) {
  EXPECT_THAT(RunProgram("q(a). q([1]). !go. +!go : q(L) & .member(X, L) <- .print(X)."),
              ElementsAre("1", HasSubstr("must be a list, not a")));
}

TEST(AgentSpeak, ALastCallThatHasNoPlanFailsAtItsOwnLine) {
  EXPECT_THAT(RunProgram("!go. +!go <- !down(2).\n+!down(N) : N > 0 <- !down(N - "
                         "1).\n-!go[code_line(L)] <- .print(L)."),
              ElementsAre("2"));
}

TEST(AgentSpeak, AWaitSeesAStatusThatLastsOnlyAnInstant) {
  Society society;
  society.SpawnMind("quick", "!go. +!go <- .wait(10); .set_presence(busy); .set_presence(idle).");
  society.SpawnMind("a",
                    "!go. +!go <- .subscribe(quick); .wait(presence(quick, busy)); .print(woke).");
  society.Run();
  EXPECT_THAT(society.printed, ElementsAre("woke"));
}

TEST(AgentSpeak, ChanceFollowsTheSeed) {
  const auto draw = [](std::uint64_t seed) {
    Society society(seed);
    society.SpawnMind("a", "!go. +!go <- .random(X); .shuffle([1,2,3,4,5,6], L); .print(X, L).");
    society.Run();
    return society.printed.at(0);
  };
  EXPECT_EQ(draw(1), draw(1));
  EXPECT_NE(draw(1), draw(2));
}

TEST(AgentSpeak, AQuestionTimesOutAndItsLateAnswerIsDropped) {
  Society society;
  society.SpawnMind("slow", "+?answer(42) <- .wait(500).");
  society.SpawnMind("asker", R"(
      !go. +!go <- .send(slow, askOne, answer(_), A, 100); .wait(1000); .print(A, .count(answer(_))).)");
  society.Run();
  EXPECT_THAT(society.printed, ElementsAre("timeout0"));
}

TEST(AgentSpeak, AnyAtomCanBeAPerformative) {
  Society society;
  society.SpawnMind("b", "+!kqml_received(From, haggle, Offer, _) <- .print(From, Offer).");
  society.SpawnMind("a", "!go. +!go <- .broadcast(haggle, price(3)).");
  society.Run();
  EXPECT_THAT(society.labelled, ElementsAre("[b] aprice(3)"));
}

TEST(AgentSpeak, SendingToNobodyFailsAndNonsenseIsReportedByItsReceiver) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- .send(self, tell, 42); .send(nobody, tell, hi).
      -!go[error(E)] <- .print(E).)"),
              ElementsAre("unknown_receiver", HasSubstr("42 is not a literal")));
}

TEST(AgentSpeak, PlansFollowPresenceAsBeliefs) {
  Society society;
  society.SpawnMind("worker", "!go. +!go <- .wait(10); .set_presence(idle).");
  society.SpawnMind("boss", R"(
      !go. +!go <- .subscribe(worker); .wait(presence(W, idle)); .print(W); .unsubscribe(W).
      -presence(W, idle) <- .print(gone).)");
  society.Run();
  EXPECT_THAT(society.printed, ElementsAre("worker", "gone"));
}

}  // namespace
}  // namespace tandem::testing
