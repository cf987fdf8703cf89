#include <gmock/gmock.h>

#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(AgentSpeak, AFailedGoalGivesItsFailurePlanTheVariablesUnbound) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !find(X); .print(X).
      +!find(X) <- X = first; !deeper(X).
      +!deeper(_) <- .fail.
      -!find(second).)"),
              ElementsAre("second"));
}

TEST(AgentSpeak, ABeliefsSubplanSeesItsGoalsVariablesAndLastsOnlyAsLongAsThatGoal) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !watch(door); .print(after); ++alarm(2); .wait(5); .print(end).
      +!watch(Thing) <- .wait(100); .print(late). { +alarm(N) <- .print(Thing, N); .done. }
      !ring. +!ring <- .wait(10); ++alarm(1).)"),
              ElementsAre("door1", "after", "end"));
}

TEST(AgentSpeak, PlansCanLookAtTheirNamespacesTheirLibraryAndTheirIntention) {
  EXPECT_THAT(RunProgram(R"(
      shop::open.
      !go. +!go <- .namespace(shop); .namespace_set_prop(shop, owner, ann);
          .namespace_get_prop(shop, owner, Who); .namespace_get_prop(shop, rent, Rent, 0); .print(Who, Rent);
          .findall(P, .relevant_plan({ +!greet(_) }, P), Plans); .print(.length(Plans));
          .current_intention(intention(_, Stack)); .print(.length(Stack)).
      +!greet(a). +!greet(b). +!other.)"),
              ElementsAre("ann0", "2", "1"));
}

TEST(AgentSpeak, PlansCanListTheRulesAndThePlansForAnEvent) {
  EXPECT_THAT(RunProgram(R"(
      size(3). big(X) :- size(X) & X > 2.
      !go. +!go <- .list_rules; .list_plans({ +!greet(_) }).
      +!greet(ann) <- .print(hello). +!other.)"),
              ElementsAre(StartsWith("big(X)"), HasSubstr("+!greet(ann)")));
}

TEST(AgentSpeak, ARuleCanBeRegisteredAsAFunction) {
  EXPECT_THAT(RunProgram(R"(
      { register_function("my.half", 1, "half") }
      half(X, Y) :- Y = X / 2.
      !go. +!go <- .print(my.half(9) + 1).)"),
              ElementsAre("5.5"));
}

TEST(AgentSpeak, ASuspendedGoalIsStillDesiredAndSaysWhatItWaitsFor) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !!paint(fence); .wait(1); .suspend(paint(_));
          .desire(paint(What)); .suspended(paint(_), Why); .print(What, " ", Why).
      +!paint(_) <- .wait(dry).)"),
              ElementsAre(AllOf(StartsWith("fence wait"), HasSubstr("dry"))));
}

TEST(AgentSpeak, AFileThatAPlanIncludesStaysInItsNamespace) {
  const ScratchFolder folder;
  folder.Write("shop.asl", "open. +!serve : open <- .print(served).");
  EXPECT_THAT(RunProgram("!go. +!go <- .include(\"" + folder / "shop.asl" +
                         "\", cafe); !cafe::serve; if (not open) { .print(apart); }."),
              ElementsAre("served", "apart"));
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
              ElementsAre("1", "2", "Free<no-value>"));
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

TEST(AgentSpeak, AListOfAMillionItemsOverflowsNothing) {
  EXPECT_THAT(RunProgram(R"(
      size([], N, N). size([_ | T], Seen, N) :- size(T, Seen + 1, N).
      !go. +!go <-
        .findall(f(X), .range(X, 1, 1000000), L); .reverse(L, R); .sort(R, L);
        +kept(L); ?kept(K); ?size(K, 0, N); .concat(L, [_], Open); .copy_term(Open, Copy); Open = Copy;
        .term2string(L, Text); .term2string(Back, Text); Back == L; .send(self, tell, again(Back));
        .wait(again(L)); .print(N).)"),
              ElementsAre("1000000"));
}

TEST(AgentSpeak, EveryBranchOfAForkKeepsItsBindings) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- !slow(A) |&| !quick(B); .print(A, B, system.time).
      +!slow(a) <- .wait(20). +!quick(b).)"),
              ElementsAre("ab20"));
}

TEST(AgentSpeak, ABranchThatFailsStopsTheOthersAndFailsTheGoal) {
  EXPECT_THAT(RunProgram(R"(
      !go. +!go <- (.wait(50); .print(late)) |&| (.wait(10); ?absent).
      -!go[error(E)] <- .print(E, system.time).)"),
              ElementsAre("test_goal_failed10"));
}

TEST(AgentSpeak, AFailurePlanThatFailsAtTheTopDoesNotRunAgain) {
  EXPECT_THAT(RunProgram("!go. +!go <- .fail. -!go <- .print(once); .fail."),
              ElementsAre("once", HasSubstr("+!go failed")));
}

TEST(AgentSpeak, ASavedAgentAndACloneBothCarryOn) {
  const ScratchFolder folder;
  const std::string file = ToString(Term::String(folder / "saved.asl"));
  Society society;
  society.SpawnMind("a", R"(
      word("a \"b\""). twice(X, 2 * X) :- X > 0. !go.
      +!say(N) : word(W) & twice(N, T) <- if (T > 2) { .print(W, T); } else { .print(small); }.
      +!go <- .clone(twin); .send(twin, achieve, say(1)); .wait(1);
              .save_agent()" +
                             file + ", [say(2)]); .create_agent(heir, " + file + ").");
  society.Run();
  EXPECT_THAT(society.labelled, ElementsAre("[twin] small", "[heir] a \"b\"4"));
}

TEST(AgentSpeak, AnAgentIsWarnedBeforeItIsKilled) {
  Society society;
  society.SpawnMind("b", R"(
      +jag_shutting_down(D) <- .print(D); .wait(D - 1); .print(just); .wait(2); .print(late).)");
  society.SpawnMind("a", "!go. +!go <- .kill_agent(b, 300); .wait(301); .all_names(L); .print(L).");
  society.Run();
  EXPECT_THAT(society.printed, ElementsAre("300", "just", "[a]"));
}

TEST(AgentSpeak, ManyPlansThatAreFoundByTheirGuardsAreStillTriedInOrder) {
  std::string plans = "+!g(X) : X == 4 & false. +!g(X) : .number(X) & X > 7 <- .print(big). ";
  for (int i = 0; i < 10; ++i) {
    plans += "+!g(X) : X == " + std::to_string(i) + " <- .print(X). ";
  }
  EXPECT_THAT(RunProgram(plans + R"(
      +!g(X) : X = f(a) <- .print(X). -!g(X)[error(E)] <- .print(X, E).
      !go. +!go <- !g(4); !g(9); !g(_); !g(f(_)); !g(f(b)).)"),
              ElementsAre("4", "big", "f(a)", "f(a)", "f(b)no_applicable"));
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
              ElementsAre("1", HasSubstr("a set or a queue, not a")));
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
              ElementsAre("receiver_not_found", HasSubstr("42 is not a literal")));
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

TEST(AgentSpeak, AGoalThatCallsItselfLastStillTellsOfEachEnd) {
  EXPECT_THAT(RunProgram(R"(
      !g(2). +!g(0). +!g(N) <- !g(N - 1).
      ^!g(N)[state(achieved)] <- .print(N).)"),
              ::testing::UnorderedElementsAre("0", "1", "2"));
}

TEST(AgentSpeak, AFailurePlanThatTriesAgainLastDoesNotDeepenTheIntention) {
  EXPECT_THAT(RunProgram(R"(
      tries(0). !go.
      +!go <- !g(Result); .print(Result).
      +!g(Depth) : tries(500) <- .intention(_, _, Stack, current); .length(Stack, Depth).
      +!g(_) <- ?tries(N); -+tries(N + 1); .fail.
      -!g(Result) <- !g(Result).)"),
              ElementsAre("2"));
}

TEST(AgentSpeak, AStringThatKeepsDoublingFailsAtTheLimit) {
  EXPECT_THAT(RunProgram(R"(
      !g("x"). +!g(S) <- .concat(S, S, T); !g(T).
      -!g(_)[error_msg(Why)] <- .print(Why).)"),
              ElementsAre(HasSubstr("a string is longer than")));
}

}  // namespace
}  // namespace tandem::testing
