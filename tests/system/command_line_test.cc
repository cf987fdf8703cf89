#include <csignal>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

std::string Slurp(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

TEST(CommandLine, BadUsageExitsWithTwoAndSaysWhy) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{}, "Usage"},
      {{"rum", "factory"}, "did you mean 'run'?"},
      {{"run"}, "TARGET is required"},
      {{"run", "factroy"}, "did you mean 'factory'?"},
      {{"run", "absent.asl"}, "absent.asl: error: there is no such file"},
      {{"run", TANDEM_SOURCE_DIR "/LICENSE"}, "neither a scenario nor an AgentSpeak file"},
      {{"run", TANDEM_SOURCE_DIR "/docs"}, "has no scenario.yaml"},
      {{"run", "factory", "--sead", "1"}, "did you mean '--seed'?"},
      {{"run", "factory", "--seed", "-1"}, "--seed: expected a whole number"},
      {{"run", "factory", "--pieces", "0"}, "--pieces: expected a whole number"},
      {{"run", "factory", "--speed", "nan"}, "--speed: expected 'max' or a number"},
      {{"run", "factory", "--set", "pieces"}, "expected '='"},
      {{"run", "factory", "--report", "/absent/report.json"}, "cannot write /absent/report.json"},
      {{"arm", "move", "4in", "0", "0.2", "--scenario", "bench"}, "X: expected a length"},
      {{"detect", "absent.png"}, "absent.png"},
  };
  for (const auto& [arguments, message] : cases) {
    const Command::Result result = Tandem(arguments);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_THAT(result.out, IsEmpty());
  }
}

TEST(CommandLine, AFolderStandsForItsOnlyProjectOrForTheOneWithItsName) {
  const ScratchFolder folder;
  const auto add = [&](const std::string& name) {
    folder.Write("team/" + name + ".mas2j", "MAS " + name + " { agents: " + name + " a.asl; }");
    return Tandem({"run", folder / "team", "--headless"});
  };
  folder.Write("team/a.asl", "!go. +!go <- .print(here).");
  EXPECT_EQ(add("first").out, "[first] here\n");
  EXPECT_THAT(add("second").err, AllOf(HasSubstr("several projects"), HasSubstr("second.mas2j")));
  EXPECT_EQ(add("team").out, "[team] here\n");
}

TEST(CommandLine, AMistakeInAPlanStopsBothCommandsAndLeavesAnOldReportAlone) {
  const ScratchFolder folder;
  folder.CopyFactory();
  EXPECT_EQ(Tandem({"check", folder.path()}).status, 0);
  folder.Write("consumer.asl", "+!go <-\n  .park");
  folder.Write("report.json", "earlier");

  for (const Words& arguments : {Words{"check", folder.path()},
                                 Words{"run", folder.path(), "--report", folder / "report.json"}}) {
    const Command::Result result = Tandem(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, StartsWith(folder / "consumer.asl:2:8: error: "));
  }
  EXPECT_EQ(folder.Read("report.json"), "earlier");
}

TEST(CommandLine, RunsALoneAgentSpeakFileAsAnAgentOfThatName) {
  const ScratchFolder folder;
  folder.Write("greeter.asl", "!hi. +!hi <- .wait(3600000); .print(\"100% {done}\").");
  const Command::Result result = Tandem({"run", folder / "greeter.asl", "--speed", "max"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "[greeter] 100% {done}\n");
}

TEST(CommandLine, RunsAScenarioOfAgentsAloneUntilTheyAreQuiet) {
  const ScratchFolder folder;
  folder.Write("scenario.yaml",
               "agents:\n  ann: {plans: a.asl, contacts: [bo]}\n  bo: {plans: a.asl}\n");
  folder.Write("a.asl", "{ include(\"lib/b.asl\") }");
  folder.Write("lib/b.asl", "+contact(C) <- .send(C, tell, hi). +hi[source(S)] <- .print(S).");
  const Command::Result result = Tandem({"run", folder.path()});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, "[bo] ann\n");
}

TEST(CommandLine, ARunWhoseReaderGoesAwayStillWritesItsReport) {
  const ScratchFolder folder;
  Command({"sh", "-c", R"("$0" run factory --pieces 10000 --report "$1" 2>&1 | head -1)", kTandem,
           folder / "report.json"})
      .Finish();
  EXPECT_GE(nlohmann::json::parse(folder.Read("report.json"))["sorted"], 1);
}

TEST(CommandLine, CtrlCInAScenarioThatIsATestFailsNothingAndRunsNoMore) {
  const ScratchFolder folder;
  folder.Write("tests/first.yml", "extends: factory\npieces: 10000");
  folder.Write("tests/second.yaml", "extends: bench\npieces: 1");
  Command tests({kTandem, "test", folder.path()});
  ASSERT_THAT(tests.AwaitLine(), StartsWith("[arm"));
  kill(-tests.pid(), SIGINT);

  const Command::Result result = tests.Finish();
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_THAT(result.out, AllOf(Not(HasSubstr("FAILED")), Not(HasSubstr("second.yaml"))));
}

// A factory that has sorted a piece, and has far more to go.
class RunningFactory : public ::testing::Test {
 protected:
  RunningFactory() { run_.AwaitLine(); }

  // By the first argument of each one's command line.
  [[nodiscard]] std::map<std::string, pid_t> Children() const {
    const std::string launcher = std::to_string(run_.pid());
    std::istringstream pids(Slurp("/proc/" + launcher + "/task/" + launcher + "/children"));
    std::map<std::string, pid_t> children;
    for (pid_t pid = 0; pids >> pid;) {
      const std::string words = Slurp("/proc/" + std::to_string(pid) + "/cmdline");
      children[words.c_str() + words.find('\0') + 1] = pid;
    }
    return children;
  }
  [[nodiscard]] nlohmann::json Report() const {
    return nlohmann::json::parse(folder_.Read("report.json"));
  }

  ScratchFolder folder_;
  Command run_{
      {kTandem, "run", "factory", "--pieces", "10000", "--report", folder_ / "report.json"}};
  std::string socket_ = "@tandem-" + std::to_string(run_.pid()) + '-';
};

TEST_F(RunningFactory, IsOneProcessForEachAgentOnASocketThatHasNoFile) {
  using ::testing::Key;
  EXPECT_THAT(Children(),
              ::testing::ElementsAre(Key("arm1"), Key("arm2"), Key("arm3"), Key("the simulation")));
  EXPECT_THAT(Slurp("/proc/net/unix"), HasSubstr(socket_));
}

TEST_F(RunningFactory, SharesTheMachineWithAnotherRun) {
  EXPECT_EQ(Tandem({"run", "factory", "--pieces", "1"}).status, 0);
}

TEST_F(RunningFactory, CtrlCWritesTheReportAndLeavesNothingBehind) {
  const auto children = Children();
  kill(-run_.pid(), SIGINT);

  EXPECT_EQ(run_.Finish().status, 128 + SIGINT);
  EXPECT_GE(Report()["fed"], 1);
  for (const auto& [name, pid] : children) EXPECT_EQ(kill(pid, 0), -1) << name;
  EXPECT_THAT(Slurp("/proc/net/unix"), Not(HasSubstr(socket_)));
}

TEST_F(RunningFactory, TheHubsDeathIsToldAndReportedAndTakesEveryProcessWithIt) {
  const auto children = Children();
  kill(run_.pid(), SIGKILL);

  const Command::Result result = run_.Finish();
  EXPECT_EQ(result.status, 128 + SIGKILL);
  EXPECT_THAT(result.err, HasSubstr("The hub died. Every arm has been stopped."));
  EXPECT_EQ(Report()["succeeded"], false);
  EXPECT_GE(Report()["pieces"].size(), 1);
  // One that is dead but not yet reaped has no command line.
  for (const auto& [name, pid] : children) {
    EXPECT_THAT(Slurp("/proc/" + std::to_string(pid) + "/cmdline"), IsEmpty()) << name;
  }
}

TEST_F(RunningFactory, AnAgentThatIsKilledOrFrozenIsReplacedAndCarriesOn) {
  const auto children = Children();
  kill(children.at("arm3"), SIGKILL);
  kill(children.at("arm1"), SIGSTOP);
  run_.AwaitError("it froze. It will be restarted.");
  run_.AwaitError("it was killed by signal 9 (Killed). It will be restarted.");
  for (int turn = 0; turn < 3; ++turn) {
    for (const char* agent : {"[arm1] put", "[arm3] put"}) {
      for (std::string line = "."; !line.empty() && !line.starts_with(agent);)
        line = run_.AwaitLine();
    }
  }
  kill(run_.pid(), SIGINT);

  EXPECT_EQ(run_.Finish().status, 128 + SIGINT);
  EXPECT_EQ(kill(children.at("arm1"), 0), -1);
  const nlohmann::json agents = Report()["agents"];
  EXPECT_THAT((std::array{agents[0]["restarts"], agents[1]["restarts"], agents[2]["restarts"]}),
              ::testing::ElementsAre(1, 0, 1));
}

TEST_F(RunningFactory, AnAgentThatADebuggerHoldsIsLeftAlone) {
  const auto children = Children();
  std::vector<pid_t> threads;
  for (const auto& thread : std::filesystem::directory_iterator(
           "/proc/" + std::to_string(children.at("arm1")) + "/task")) {
    const pid_t id = threads.emplace_back(std::stoi(thread.path().filename()));
    if (ptrace(PTRACE_SEIZE, id, nullptr, nullptr) != 0) GTEST_SKIP() << "tracing is not allowed";
    ptrace(PTRACE_INTERRUPT, id, nullptr, nullptr);
    waitpid(id, nullptr, __WALL);
  }
  // These fall silent later, one after the other, so the first has been silent for longer.
  for (const int turn : {1, 2}) {
    kill(children.at(turn == 1 ? "arm2" : "arm3"), SIGSTOP);
    run_.AwaitError("it froze", turn);
  }
  for (const pid_t id : threads) ptrace(PTRACE_DETACH, id, nullptr, nullptr);
  kill(run_.pid(), SIGINT);

  run_.Finish();
  EXPECT_EQ(Report()["agents"][0]["restarts"], 0);
}

TEST_F(RunningFactory, TheSimulationsDeathEndsTheRunWithItsCauseAndTheScoreSoFar) {
  kill(Children().at("the simulation"), SIGTERM);

  const Command::Result result = run_.Finish();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("the simulation crashed"), HasSubstr("Terminated")));
  EXPECT_THAT(Report()["ending"].get<std::string>(), HasSubstr("Terminated"));
  EXPECT_GE(Report()["fed"], 1);
}

TEST_F(RunningFactory, SoDoesItsFreezing) {
  kill(Children().at("the simulation"), SIGSTOP);
  EXPECT_THAT(run_.Finish().err, HasSubstr("the simulation crashed: it froze"));
}

}  // namespace
}  // namespace tandem::testing
