#include <gmock/gmock.h>

#include "agents/runtime/basic_behaviours.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Mind : public ::testing::Test {
 protected:
  // `.travel(Seconds)` takes that long, and notes whether it was cut short.
  void AddTravel(BdiBehaviour& mind) {
    mind.AddAction(".travel", [this](double seconds) -> Task<Outcome> {
      Cleanup cut_short([this] { braked_ = true; });
      co_await Sleep(FromSeconds(seconds));
      cut_short.Dismiss();
      if (seconds > 9) co_return Failure("too_far", "the fuel ran out");
      co_return true;
    });
  }
  BdiBehaviour& SpawnTraveller(const std::string& program) {
    return society_.SpawnMind("a", program, [this](BdiBehaviour& mind) { AddTravel(mind); });
  }
  const Lines& Printed() {
    society_.Run();
    return society_.printed;
  }

  bool braked_ = false;
  Society society_;
};

TEST_F(Mind, ABeliefWrittenInCppRaisesTheSameEventAsOneWrittenInAPlan) {
  BdiBehaviour& mind =
      society_.SpawnMind("a", "!go. +!go <- +seen(1). +seen(X)[source(S)] <- .print(X, S).");
  society_.Run();
  mind.agent().beliefs().Add(Literal("seen", std::vector{2, 3}));
  EXPECT_THAT(Printed(), ElementsAre("1self", "[2,3]self"));
}

TEST_F(Mind, TakesAGoalAndPlansFromCppInOneCallEach) {
  BdiBehaviour& mind = society_.SpawnMind("a", "");
  mind.AddPlan(agentspeak::ParsePlan("+!main(N) <- !double(N, D); .print(D)."));
  mind.AddPlan(agentspeak::ParsePlan("+!double(X, 2 * X)."));
  mind.AddGoal(Literal("main", 21));
  EXPECT_THAT(Printed(), ElementsAre("42"));
}

TEST_F(Mind, AnActionGetsTypedArgumentsAndAWrongOneFailsTheGoal) {
  society_.SpawnMind("a", R"(
      !go. +!go <- .repeat(ab, 2, S); .print(S); .repeat(ab, 2.5, _).
      -!go[error_msg(M)] <- .print(M).)",
                     [](BdiBehaviour& mind) {
                       mind.AddAction(".repeat", [](const std::string& text, int count) {
                         return std::vector<std::string>(count, text);
                       });
                     });
  EXPECT_THAT(Printed(),
              ElementsAre("[ab,ab]", "argument 2 of .repeat must be a whole number, not 2.5"));
}

TEST_F(Mind, OnlyTheCallingIntentionWaitsForAnActionThatTakesTime) {
  SpawnTraveller(R"(
      !far. !near.
      +!far <- .travel(5); .print(far, system.time).
      +!near <- .travel(1); .print(near, system.time).)");
  EXPECT_THAT(Printed(), ElementsAre("near1000", "far5000"));
  EXPECT_FALSE(braked_);
}

TEST_F(Mind, DroppingAGoalCancelsItsAction) {
  SpawnTraveller(R"(
      !trip. !regret.
      +!trip <- .travel(5); .print(arrived).
      +!regret <- .wait(1000); .drop_intention(trip).)");
  EXPECT_THAT(Printed(), IsEmpty());
  EXPECT_TRUE(braked_);
  EXPECT_EQ(society_.now(), 1s);
}

TEST_F(Mind, AFailedActionReachesTheFailurePlanWithItsReason) {
  SpawnTraveller(
      "!go. +!go <- .travel(10). -!go[error(too_far), error_msg(M), code(C)] <- .print(M, C).");
  EXPECT_THAT(Printed(), ElementsAre("the fuel ran out.travel(10)"));
}

TEST_F(Mind, AnActionThatTakesTimeCannotBeInAContext) {
  SpawnTraveller("!go. +!go : .travel(1). -!go[error_msg(M)] <- .print(M).");
  EXPECT_THAT(Printed(), ElementsAre(HasSubstr("cannot be part of a query")));
}

TEST_F(Mind, AnotherBehaviourCanAwaitAGoal) {
  BdiBehaviour& mind = SpawnTraveller("+!go(S) <- .travel(S).");
  mind.agent().Add<OneShot>("client", [&](Behaviour& self) -> Task<> {
    for (const int seconds : {2, 10}) {
      const Outcome outcome = co_await mind.Achieve(Literal("go", seconds));
      self.agent().Print(outcome ? "done" : outcome.failure().message);
    }
  });
  EXPECT_THAT(Printed(), ElementsAre("done", "the fuel ran out"));
  EXPECT_EQ(society_.now(), 12s);
}

TEST_F(Mind, LosesNoEventOrMessageWhileItIsPaused) {
  BdiBehaviour& mind = society_.SpawnMind("a", "+n(X) <- .print(X).");
  mind.Pause();
  mind.agent().beliefs().Add("n(1)"_t);
  society_.Spawn("b").Send(MakeMessage("a", "tell", "n(2)"_t));
  EXPECT_THAT(Printed(), IsEmpty());

  mind.Resume();
  EXPECT_THAT(Printed(), ElementsAre("1", "2"));
}

TEST_F(Mind, ReloadingChangesPlansAndRulesAndKeepsBeliefsAndIntentions) {
  BdiBehaviour& mind = society_.SpawnMind("a", R"(
      n(1). word(old) :- true. !loop.
      +!loop : n(N) & word(W) <- .print(W, N); .wait(1000); .print(finished); !loop.)");
  society_.Run(500ms);
  mind.Reload(agentspeak::ParseProgram(
      {"new.asl", "n(9). word(new) :- true. +!loop : n(N) & word(W) <- .print(W, N, \"!\")."}));
  EXPECT_THAT(Printed(), ElementsAre("old1", "finished", "new1!"));
}

TEST_F(Mind, ReloadingWithoutTheRuleThatChosePlansTakesTheFirstAgain) {
  const std::string plans = "+!go <- .print(first). +!go <- .print(second).";
  BdiBehaviour& mind = society_.SpawnMind("a", "select__option(_, _, _, _) :- true. " + plans);
  ASSERT_TRUE(mind.choices().plan);
  mind.Reload(agentspeak::ParseProgram({"new.asl", plans}));
  mind.AddGoal("go"_t);
  EXPECT_THAT(Printed(), ElementsAre("first"));
}

TEST_F(Mind, AMessageThatNestsTooDeeplyToBeMadeAGoalIsIgnoredWithAWarning) {
  society_.SpawnMind("a", "+!kqml_received(_, _, Content, _) <- .print(Content).");
  Term nested = Term::Atom("z");
  for (std::uint32_t i = 0; i < Term::kMaxDepth; ++i) nested = Literal("s", nested);
  Agent& sender = society_.Spawn("b");
  sender.Send(MakeMessage("a", "tell", nested));
  sender.Send(MakeMessage("a", "tell", "flat"_t));
  EXPECT_THAT(Printed(), ElementsAre("flat"));
  EXPECT_THAT(society_.warnings, ElementsAre(HasSubstr("ignored 'tell' from b: a term nests")));
}

TEST_F(Mind, KillingItCancelsItsActions) {
  BdiBehaviour& mind = SpawnTraveller("!go. +!go <- .travel(5).");
  society_.Run(1s);
  mind.Kill();
  society_.Run();
  EXPECT_TRUE(braked_);
}

TEST_F(Mind, AsInJasonAFailurePlanForOtherArgumentsKeepsTheFailureFromTheGoalAbove) {
  society_.SpawnMind("a", R"(
      !go. +!go <- !fetch(red). +!fetch(_) <- .fail.
      -!fetch(blue) <- .print(blue).
      -!go <- .print(above).)");
  EXPECT_THAT(Printed(), IsEmpty());
  EXPECT_THAT(society_.warnings, ElementsAre(HasSubstr("-!fetch(red)")));
}

TEST_F(Mind, AnActionFromCppBacktracksAndAFunctionIsEvaluated) {
  const auto prepare = [](BdiBehaviour& mind) {
    mind.AddFunction("geo.hypot", [](double x, double y) { return std::hypot(x, y); });
    const auto powers = [](const ActionCall& call) -> Outcome {
      return call.Enumerate(Term::Number(1), [&](Term& next) {
        return call.Unify(0, std::exchange(next, Term::Number(2 * next.number())));
      });
    };
    mind.reasoner().actions().Add("my.power", {1, 1, powers});
  };
  society_.SpawnMind("a", "!go. +!go : my.power(P) & P > geo.hypot(30, 40) <- .print(P).", prepare);
  EXPECT_THAT(Printed(), ElementsAre("64"));
}

TEST_F(Mind, CppChoosesTheEvent) {
  society_.SpawnMind("a", "!say(1). !say(2). !say(3). +!say(N) <- .print(N).").choices().event =
      [](const Queue<Event>& events) { return events.size() - 1; };
  EXPECT_THAT(Printed(), ElementsAre("3", "2", "1"));
}

TEST_F(Mind, CppChoosesThePlanAndItsBindingsOrRefusesThemAll) {
  BdiBehaviour& mind = society_.SpawnMind("a", R"(
      !go(yes). !go(no).
      +!go(_) <- .print(first).
      @all[all_unifs] +!go(_) : .member(X, [p, q]) <- .print(X).
      -!go(_)[error(E)] <- .print(E).)");
  mind.choices().plan = [](const Trigger& event, std::span<const Option> options) {
    const bool refuses = event.is_goal() && event.literal[0] == "no"_t;
    return refuses ? std::nullopt : std::optional(options.size() - 1);
  };
  EXPECT_THAT(Printed(), ElementsAre("q", "no_option"));
}

TEST_F(Mind, CppChoosesTheIntention) {
  BdiBehaviour& mind =
      society_.SpawnMind("a", "!say(a). !say(b). +!say(X) <- .print(X); .print(X); .print(X).");
  mind.choices().intention = [](const Queue<Intention*>& ready) {
    return ready.size() > 1 && ready[1]->id() > ready[0]->id() ? 1 : 0;
  };
  EXPECT_THAT(Printed(), ElementsAre("a", "b", "b", "b", "a", "a"));
}

TEST_F(Mind, CppChoosesWhoseMessagesToAccept) {
  society_.SpawnMind("a", "+n(X) <- .print(X).").choices().accept = [](const Message& message) {
    return message.sender != "liar";
  };
  society_.Spawn("liar").Send(MakeMessage("a", "tell", "n(1)"_t));
  society_.Spawn("friend").Send(MakeMessage("a", "tell", "n(2)"_t));
  EXPECT_THAT(Printed(), ElementsAre("2"));
}

class Recorder final : public ReasonerObserver {
 public:
  void OnEvent(const Trigger& /*event*/, std::span<const Attempt> /*attempts*/,
               Intention* adopter) override {
    if (adopter == nullptr) return;
    Intention& intention = *adopter;
    deepest = std::max(deepest, intention.frames().size());
    const Bindings::Mark height = intention.solver().mark().bindings;
    highest = std::max(highest, height.slots + height.filled + height.bound);
  }
  void BeforeStep(Intention& intention) override {
    const PlanBody::Site site = intention.Describe(intention.top());
    if (steps.size() < 10) steps.push_back(ToString(site.position) + ' ' + ToString(site.formula));
  }
  void AfterStep(Intention& /*intention*/) override {}
  void OnFailure(Intention& /*intention*/, const Setback& setback) override {
    steps.push_back(ToString(setback.failure.error));
  }

  Lines steps;
  std::size_t deepest = 0;
  std::uint32_t highest = 0;
};

TEST_F(Mind, AnObserverSeesEachStepWithItsLineAndBindings) {
  Recorder recorder;
  society_.SpawnMind("a", "!go.\n+!go <- X = 2;\n X > Y + 1.").reasoner().set_observer(&recorder);
  society_.Run();
  EXPECT_THAT(recorder.steps,
              ElementsAre("a.asl:2 (X = 2)", "a.asl:3 (2 > (Y+1))", "constraint_failed"));
}

TEST_F(Mind, AGoalThatCallsItselfLastRunsInConstantMemory) {
  Recorder recorder;
  society_
      .SpawnMind("a", R"(
          !go. +!go <- !sum(100000, 0, S); .print(S).
          +!sum(0, S, S).
          +!sum(N, Acc, S) <- !sum(N - 1, Acc + N, S).)")
      .reasoner()
      .set_observer(&recorder);

  EXPECT_THAT(Printed(), ElementsAre("5000050000"));
  EXPECT_EQ(recorder.deepest, 2);
  EXPECT_LT(recorder.highest, 20);
}

}  // namespace
}  // namespace tandem::testing
