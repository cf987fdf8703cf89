#include "tests/agents/jacamo/jacamo_test.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;

class Counter : public Artifact {
 public:
  Counter() {
    AddOperation("init", &Counter::Reset);
    AddOperation("init", &Counter::StartAt);
    AddOperation("inc", &Counter::Increment);
    AddOperation("read", &Counter::Read);
    AddOperation("twice", &Counter::Twice);
    AddOperation("spoil", &Counter::Spoil);
    AddOperation("slowly", &Counter::Slowly);
    AddOperation("reach", &Counter::Reach);
    AddOperation("hold", &Counter::Hold);
    AddOperation("relay", &Counter::Relay);
    AddOperation("vanish", &Counter::Vanish);
  }

 private:
  void Reset() { count_ = 0; }
  Outcome StartAt(int start) {
    count_ = start;
    return start >= 0 ? Outcome(true) : Failed("it counts from 0");
  }
  void Increment() {
    count_ = *count_ + 1;
    Signal(Literal("ticked", caller()));
  }
  void Read(int& count, std::string& whose) const {
    count = *count_;
    whose = name();
  }
  void Twice() {
    count_ = *count_ + 1;
    count_ = *count_ + 1;
  }
  Outcome Spoil() {
    count_ = 99;
    return Failed("no", Literal("spoilt", 7));
  }
  Task<> Slowly() {
    count_ = *count_ + 1;
    co_await Sleep(2s);
    count_ = *count_ + 10;
  }
  Task<> Reach(int target, double seconds, bool& reached) {
    reached = co_await Until("it", [&] { return *count_ >= target; }, FromSeconds(seconds));
  }
  Task<> Hold() {
    count_ = 1;
    const Cleanup undo([this] { count_ = 0; });
    co_await Sleep(1000s);
  }
  Task<Outcome> Relay(int& count) {
    Term question = Literal("read", Term::Variable(), Term::Variable());
    Outcome outcome = co_await CallLinked("out", question);
    if (outcome) count = static_cast<int>(question[0].number());
    co_return outcome;
  }
  Task<> Vanish() {
    Dispose();
    co_await Sleep(1s);
  }

  Property<int> count_{*this, "count"};
};

class Artifacts : public JacamoTest {
 protected:
  void Extend(Extensions& extensions) override { extensions.AddArtifact<Counter>("tools.Counter"); }

  Lines WithCounter(const std::string& body, const std::string& plans = "") {
    return Do(R"(makeArtifact(c, "tools.Counter", [], C); focus(C); )" + body, plans);
  }

  static constexpr const char* kWatch = R"(
      +count(N) <- .print("+", N).
      -count(N) <- .print("-", N).)";
  static constexpr const char* kShared =
      "workspace w { artifact c: tools.Counter { focused-by: * } }";
};

TEST_F(Artifacts, AnUpdateRaisesTheOldValuesRemovalAndThenTheNewOne) {
  EXPECT_THAT(WithCounter(R"(inc; ?count(N); .wait(1); .print("is ", N))", kWatch),
              ElementsAre("+0", "-0", "+1", "is 1"));
}

TEST_F(Artifacts, PerceptsSayWhereTheyAreFromAndSignalsAreNotKept) {
  EXPECT_THAT(
      WithCounter(R"(
      ?count(_)[source(percept), percept_type(obs_prop), artifact_id(C), artifact_name(c),
                workspace("/main", W)];
      ?joinedWsp(W, main, "/main"); ?focusing(C, c, "tools.Counter", W, main, "/main");
      ?focused(main, c, C); ?joined(main, W);
      inc; .wait(1); not ticked(_); .print(done))",
                  "+ticked(Who)[percept_type(obs_ev), artifact_name(N)] <- .print(Who, N)."),
      ElementsAre("ac", "done"));
}

TEST_F(Artifacts, UnboundArgumentsAreOutputsAndBoundOnesMustAgree) {
  EXPECT_THAT(WithCounter("read(N, Name); .print([N, Name]); read(0, _); !try(read(5, _))"),
              ElementsAre("[0,\"c\"]", HasSubstr("its result is 0")));
}

TEST_F(Artifacts, ObserversSeeOnlyWhatAStepComesTo) {
  EXPECT_THAT(WithCounter("twice", kWatch), ElementsAre("+0", "-0", "+2"));
}

TEST_F(Artifacts, AStepThatFailsIsRolledBackAndGivesItsReason) {
  EXPECT_THAT(WithCounter("!try(spoil); read(N, _); .print(N); spoil", kWatch + std::string(R"(
                          -!go[error(action_failed), error_msg(Text)] <- .print(Text).)")),
              ElementsAre("+0", "spoilt(7)", "0", "no"));
}

TEST_F(Artifacts, MistakesInMakingOneHaveCartagosReasons) {
  EXPECT_THAT(
      WithCounter(R"(
      !try(makeArtifact(d, "Nothing"));
      !try(makeArtifact(c, "tools.Counter"));
      !try(makeArtifact(d, "tools.Counter", [-1]));
      !try(makeArtifact(d, "tools.Counter", [1, 2]));
      !try(lookupArtifact(d, _));
      !try(reach(one, 1, _)); !try(init(3)); fly)",
                  "-!go[env_failure(action_failed(Op, _))] <- .print(Op)."),
      ElementsAre(R"(makeArtifactFailure("unknown_artifact_template","Nothing"))",
                  R"(makeArtifactFailure("artifact_already_present","c"))",
                  R"(makeArtifactFailure("init_failed","d"))",
                  R"(makeArtifactFailure("init_failed","d"))", "there is no artifact d in /main",
                  "expected a whole number, not one", HasSubstr("init/1"), "fly"));
}

TEST_F(Artifacts, OthersRunWhileAnOperationWaitsAndOnlyItsIntentionIsHeld) {
  EXPECT_THAT(WithCounter("!!slow; .wait(500); inc; ?count(N); .print(N)",
                          "+!slow <- slowly; ?count(N); .print(N); !now."),
              ElementsAre("2", "12", "at 2"));
}

TEST_F(Artifacts, AGuardOpensWhenAnotherAgentMakesItTrueOrWhenItsTimeIsUp) {
  EXPECT_THAT(
      Run({{"a", "!go. +!go <- reach(2, 60, X); .print(X); !now; reach(3, 5, Y); .print(Y); !now."},
           {"b", "!go. +!go <- inc; .wait(3000); inc."}},
          kShared),
      ElementsAre("[a] true", "[a] at 3", "[a] false", "[a] at 8"));
}

TEST_F(Artifacts, DroppingTheIntentionOrKillingTheAgentCancelsItsOperation) {
  for (const std::string end : {".drop_intention(hold)", ".kill_agent(a)"}) {
    EXPECT_THAT(Run({{"a", "!hold. !go. +!hold <- hold. +!go <- .wait(1000); " + end + '.'},
                     {"b", "!go. +!go <- .wait(count(1)); .wait(count(0)); !now."}},
                    kShared),
                ElementsAre("[b] at 1"));
  }
}

TEST_F(Artifacts, BeliefsGoWithEventsWhenTheArtifactDoesAndItsOperationsFail) {
  EXPECT_THAT(WithCounter(R"(!!try(reach(9, 60, _)); .wait(1); disposeArtifact(C); .wait(1);
                             not count(_) & not focusing(_, _, _, _, _, _); !try(inc[artifact_id(C)]))",
                          kWatch),
              ElementsAre("+0", "-0", "c has been disposed of", HasSubstr("is no more")));
  EXPECT_THAT(WithCounter("!try(vanish); not count(_)"), ElementsAre("c has been disposed of"));
}

TEST_F(Artifacts, StoppingFocusOrQuittingEndsThePercepts) {
  EXPECT_THAT(WithCounter("stopFocus(C); inc; .wait(1); focus(C)", kWatch),
              ElementsAre("+0", "-0", "+1"));
  EXPECT_THAT(Run({{"a",
                    "!go. +!go <- ?joined(w, W); ?focused(_, c, C); quitWorkspace(W); "
                    "not count(_) & not joined(w, _); !try(inc[aid(C)])."}},
                  kShared),
              ElementsAre("[a] a has not joined the workspace /main/w"));
}

TEST_F(Artifacts, EqualPropertiesOfTwoArtifactsComeAndGoApart) {
  EXPECT_THAT(WithCounter(R"(
      makeArtifact(d, "tools.Counter", [], D); focus(D);
      .count(count(0), 2); .findall(I, count(0)[artifact_name(c), artifact_id(I)], [C]);
      inc[artifact_id(C)]; .wait(1);
      .findall([N, A], count(N)[artifact_name(A), source(percept), workspace(_, _)], All);
      .print(All))",
                          R"(+count(N)[artifact_name(A), workspace(_, _)] <- .print("+", A, N).
                             -count(N)[artifact_name(A), source(percept)] <- .print("-", A, N).)"),
              ElementsAre("+c0", "+d0", "-c0", "+c1", "[[1,c],[0,d]]"));
}

TEST_F(Artifacts, ANamespaceKeepsPerceptsApartAndChoosesTheTarget) {
  EXPECT_THAT(WithCounter(R"(makeArtifact(d, "tools.Counter", [5], D); far::focus(D);
                             far::inc; inc; inc; ?count(N); ?far::count(M); .print(N, " ", M))"),
              ElementsAre("2 6"));
}

TEST_F(Artifacts, TheCurrentWorkspaceIsTheIntentionsOwnBeforeTheAgents) {
  EXPECT_THAT(
      Do(R"(createWorkspace(p); createWorkspace("/main/p/q"); joinWorkspace(p);
                    !!other; .wait(10);
                    makeArtifact(x, "tools.Counter", [], X); focus(X); ?focusing(X, _, _, _, _, Path);
                    .print(Path); !!list; .wait(10);
                    !try(joinWorkspace(nowhere)); !try(createWorkspace("/main/p")))",
         R"(+!other <- joinWorkspace(q).
                    +!list <- getCurrentArtifacts(Here); .print(Here);
                              lookupArtifactByType("tools.Counter", _)[wsp(p)].)"),
      ElementsAre("/main/p", R"(["blackboard","console","workspace"])",
                  "there is no workspace /main/p/nowhere", "there is already a workspace /main/p"));
}

TEST_F(Artifacts, OneCallsAnotherThroughALink) {
  EXPECT_THAT(WithCounter(R"(makeArtifact(d, "tools.Counter", [4], D); !try(relay(_));
                             linkArtifacts(C, "out", D); relay(N); .print(N))"),
              ElementsAre("nothing is linked to c's port out", "4"));
}

TEST_F(Artifacts, AnAgentThatIsCreatedLaterCanWaitForOneAndIsNotAmongTheKeepers) {
  folder_.Write("late.asl",
                "!go. +!go <- focusWhenAvailable(c); ?count(N); .all_names(All); .print(N, All).");
  EXPECT_THAT(
      Do(R"(.create_agent(z, "late.asl"); .wait(100); makeArtifact(c, "tools.Counter", [3]))"),
      ElementsAre("3[a,z]"));
}

TEST_F(Artifacts, AJasonProjectGetsThemByNamingCartagosEnvironment) {
  folder_.Write("a.asl", R"(!go. +!go <- println("n = ", 1).)");
  folder_.Write("m.mas2j",
                "MAS m { environment: jaca.CartagoEnvironment "
                "agents: a agentArchClass jaca.CAgentArch; }");
  Society society;
  society.Deploy(folder_ / "m.mas2j");
  society.Run();
  EXPECT_THAT(society.labelled, ElementsAre("[a] n = 1"));
}

}  // namespace
}  // namespace tandem::testing
