#include "tests/cells/own_cell.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Python : public OwnCell {
 protected:
  nlohmann::json RunExample(const std::string& name) {
    return RunTarget(TANDEM_SOURCE_DIR "/examples/python/" + name + ".yaml");
  }

  // `body` defines the class Script.
  void WriteScript(const std::string& body) const {
    folder_.Write("script.py",
                  "import tandem\nfrom tandem import *\n" + body + "\nrun(Script())\n");
  }
};

TEST_F(Python, AnAgentFollowsPresenceAndTalksWithPlansInSimulatedTime) {
  RunExample("agent");
  EXPECT_EQ(result_.out,
            "[guest] served(\"Assam\") at 180 s\n[guest] served(\"Assam\") at 780 s\n"
            "[guest] served(\"Assam\") at 1380 s\n");
}

TEST_F(Python, ACompanionSharesBeliefsAndGivesPlansAnAction) {
  RunExample("companion");
  EXPECT_EQ(result_.out, "[analyst] 3 readings rise by 0.5 a second\n");
}

TEST_F(Python, AnEnvironmentChangesPerceptsBeforeItsActionEnds) {
  RunExample("environment");
  EXPECT_THAT(result_.out, HasSubstr("opened the door at 2 s\n[porter] the door is open"));
}

TEST_F(Python, TheFactoryRunsOnItsDetectorAndRepeats) {
  const nlohmann::json first = RunExample("detector");
  EXPECT_EQ(first["sorted"], 12);
  EXPECT_EQ(RunExample("detector")["digest"], first["digest"]);
}

TEST_F(Python, EachKindOfBehaviourRunsWhenItShould) {
  Describe("agents: {a: {python: script.py}}");
  WriteScript(R"(
class Once(OneShot):
    async def run(self):
        for performative in ("inform", "request", "refuse"):
            self.agent.send(Message("a", performative, 1))
class Reader(Cyclic):
    async def run(self):
        message = await self.receive(timeout=4)
        print("read", message and message.performative, self.agent.now)
        if not message:
            self.kill()
class Slow(Periodic):
    async def run(self):
        print("tick", self.agent.now)
        await sleep(3)
class Late(Timeout):
    async def run(self):
        self.agent.stop()
class Script(Agent):
    async def setup(self):
        self.add_behaviour(Once())
        self.add_behaviour(Reader(), Template(sender="a") & ~Template(performative="request"))
        self.add_behaviour(Slow(2.5))
        self.add_behaviour(Late(9))
        machine = StateMachine()
        async def first():
            await sleep(1)
            return "second"
        async def second():
            print("second", self.now)
        machine.add_state("first", first)
        machine.add_state("second", second)
        machine.add_transition("first", "second")
        self.add_behaviour(machine))");
  Run();
  EXPECT_EQ(result_.out,
            "[a] tick 0.0\n[a] read inform 0.0\n[a] read refuse 0.0\n[a] second 1.0\n"
            "[a] read None 4.0\n[a] tick 5.0\n");
}

TEST_F(Python, EveryKindOfTermComesBackAsItWent) {
  Describe("agents: {a: {python: script.py}, b: {plans: b.asl}}");
  WriteScript(R"(
class Echo(Cyclic):
    async def run(self):
        message = await self.receive()
        self.agent.send(message.reply("tell", message.content))
class Script(Agent):
    async def setup(self):
        self.add_behaviour(Echo(), Template(performative="askOne")))");
  folder_.Write("b.asl", R"(!go. +!go <-
    .send(a, askOne, ~t(-1.5, "é\"", [], [x, [y]], [1 | T], f(X, X)[n(2)]), Back);
    ~t(-1.5, "é\"", [], [x, [y]], [1, 2], f(3, Y)[n(N)]) = Back; .print(Y, N).)");
  Run();
  EXPECT_EQ(result_.out, "[b] 32\n");
}

TEST_F(Python, ACompanionSetsGoalsAndPresenceAndItsFailuresReachPlans) {
  Describe("agents: {a: {plans: a.asl, python: script.py}, b: {plans: b.asl, contacts: [a]}}");
  WriteScript(R"(
class Script(Agent):
    async def setup(self):
        self.presence.set(Literal("ready"))
        self.beliefs.remove(Literal("stale", ANY))
        self.add_goal(Literal("try", Literal("weigh")))
    @action
    async def weigh(self, kilograms):
        await sleep(1)
        raise ActionFailed("too_heavy", f"{kilograms} kg"))");
  folder_.Write("a.asl", R"(stale(1).
    +!try(weigh) : not stale(_) <- py.weigh(7).
    -!try(weigh)[error(E), error_msg(Why)] <- .print(E, " ", Why); !try(setup).
    +!try(setup) <- py.setup.
    -!try(setup)[error(E)] <- .print(E).)");
  folder_.Write("b.asl", "+presence(a, ready) <- .print(ready).");
  Run();
  EXPECT_EQ(result_.out, "[b] ready\n[a] too_heavy 7 kg\n[a] no_such_action\n");
}

TEST_F(Python, NumPysFalseFailsAStepAndAnUnfinishedLineIsPrinted) {
  Describe("environment: script.py\nagents: {a: {plans: a.asl}}");
  WriteScript(R"(import numpy
class Script(Environment):
    @action
    def test(self, agent):
        print("tested", end="")
        return numpy.float64(3) > 5)");
  folder_.Write("a.asl", "!go. +!go <- test; .print(passed). -!go <- .print(failed).");
  Run();
  EXPECT_EQ(result_.out, "[cell:environment] tested\n[a] failed\n");
}

TEST_F(Python, AnActionMayReturnAnArrayThatThePlanDoesNotAskFor) {
  Describe("environment: script.py\nagents: {a: {plans: a.asl}}");
  WriteScript(R"(import numpy
class Script(Environment):
    @action
    def scan(self, agent):
        return numpy.zeros(3))");
  folder_.Write("a.asl", "!go. +!go <- scan; .print(passed).");
  Run();
  EXPECT_EQ(result_.out, "[a] passed\n");
}

TEST_F(Python, AForgottenAsyncIsNamed) {
  Describe("restarts: 0\nagents: {a: {python: script.py}}");
  WriteScript("class Script(Agent):\n    def setup(self):\n        pass");
  Run({}, 1);
  EXPECT_THAT(result_.err, HasSubstr("Script.setup must be written `async def`"));
}

TEST_F(Python, AnExceptionIsToldWithItsLineAndTheAgentIsRestarted) {
  Describe("restarts: 1\nagents: {a: {python: script.py}}");
  WriteScript("class Script(Agent):\n    async def setup(self):\n        1 / 0");
  EXPECT_EQ(Run({}, 1)["agents"][0]["restarts"], 1);
  EXPECT_THAT(result_.err, AllOf(HasSubstr("ZeroDivisionError"), HasSubstr("script.py\", line 5")));
}

TEST_F(Python, ThePackagesSchemaIsTheOneThatTheHubSpeaks) {
  const Command::Result result = Shell(R"(
    protoc -I"$1" --include_imports -o fresh agents/python/script.proto agents/robot/cell/devices.proto
    cmp fresh "$1/python/tandem/wire.desc")");
  EXPECT_EQ(result.status, 0) << result.out << "docs/developing.md says how to write it again";
}

TEST_F(Python, PipInstallsThePackageWithItsTypes) {
  const Command::Result result = Shell(R"(
    cp -r "$1/python" source
    $TANDEM_PYTHON -m pip install -q --no-index --no-deps --no-build-isolation --target site ./source
    test -f site/tandem/py.typed
    PYTHONPATH=site $TANDEM_PYTHON -c 'import tandem; print(tandem.Literal("at", 1, "b"))')");
  EXPECT_THAT(result.out, ::testing::EndsWith("at(1,\"b\")\n"));
}

}  // namespace
}  // namespace tandem::testing
