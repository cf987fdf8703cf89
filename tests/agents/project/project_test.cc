#include <gmock/gmock.h>

#include "agents/project/deployment.h"
#include "agents/project/extensions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Projects : public ::testing::Test {
 protected:
  Lines Run(const std::string& project, const std::function<void(Extensions&)>& extend = {}) {
    folder_.Write("p.mas2j", project);
    Society society;
    society.Deploy(folder_ / "p.mas2j", extend);
    society.Run();
    return society.labelled;
  }

  ScratchFolder folder_;
};

TEST_F(Projects, StartInstancesWithTheirBeliefsAndGoalsFromTheSourcePath) {
  folder_.Write("plans/worker.asl", "+!greet(Word) : rank(R) <- .print(Word, R).");
  folder_.Write("src/agt/boss.asl", "!go. +!go <- .wait(1); .all_names(All); .print(All).");
  EXPECT_THAT(Run(R"mas(
      /* As Jason's editor writes it. */
      MAS firm {
        infrastructure: Local(pool, 4)
        agents: boss;
                hand worker.asl [beliefs="rank(2)", goals="greet(hi), greet(\"é\")"] #2;
        aslSourcePath: "plans";
      })mas"),
              ElementsAre("[hand1] hi2", "[hand1] é2", "[hand2] hi2", "[hand2] é2",
                          "[boss] [boss,hand1,hand2]"));
}

TEST_F(Projects, ThoseSavedOnWindowsRunLikeCleanOnes) {
  folder_.Write("größe/sub/a.asl", "!go. +!go <- .print(ok).");
  EXPECT_THAT(
      Run("\xEF\xBB\xBFMAS m {\r\n\tagents: a;\r\n\taslSourcePath: \"größe\\\\sub\";\r\n}\r\n"),
      ElementsAre("[a] ok"));
}

TEST_F(Projects, NameCppClassesAsTheyWouldJavaOnes) {
  folder_.Write("a.asl", R"(
      !go. @low[priority(1)] +!go <- .print(low).
      @high[priority(5)] +!go <- my.lib.twice(4, X); .print(X); .create_agent(b, "b.asl", [agentClass("my.Shy")]).)");
  folder_.Write("b.asl", "+shy <- .print(shy).");
  const auto extend = [](Extensions& extensions) {
    extensions.AddAction("my.lib.twice", [](double x) { return 2 * x; });
    extensions.AddAgentClass("my.Shy",
                             [](BdiBehaviour& mind) { mind.agent().beliefs().Add("shy"_t); });
  };
  EXPECT_THAT(Run("MAS m { agents: a; }", extend), ElementsAre("[a] low"));
  EXPECT_THAT(Run("MAS m { agents: a agentClass tandem.PriorityAgent; }", extend),
              ElementsAre("[a] 8", "[b] shy"));
}

TEST_F(Projects, AMistakeIsNamedWithItsPlaceAndWhatToWrite) {
  folder_.Write("a.asl", "");
  const std::vector<std::array<std::string, 3>> cases = {
      {"environment: my.Mars agents: a;",
       "1:22: error: there is no C++ class under the name my.Mars",
       "AddEnvironment<Mine>(\"my.Mars\")"},
      {"agents: a agentClass my.Agent;", "1:30: error: there is no C++ class", "AddAgentClass"},
      {"agents: a beliefBaseClass jason.bb.TextPersistentBB;", "1:35: error", "AddAgentClass"},
      {"infrastructure: Jade agents: a;", "1:25: error: there is no infrastructure",
       "scenario.yaml"},
      {"executionControl: my.Turns", "1:27: error: the Java class my.Turns", "SteppedEnvironment"},
      {"directives: d = my.D;", "1:9: error: a directive is a Java class", "include"},
      {"agent: a;", "1:9: error: unknown section", "did you mean 'agents'?"},
      {"agents: b;", "1:17: error: cannot read", "aslSourcePath"},
      {"agents: a", "error: expected ';'", "name file.asl"},
      {"agents: a #1e12;", "1:17: error: a project has at most 1000000 agents", "fewer"},
      {"agents: a [goals=\"go(\"];", "1:26: error: this is not a list of literals", "at(home)"},
      {"agents: a; classpath: \"none.so\";", "1:31: error: cannot load", "project's folder"},
  };
  for (const auto& [body, error, hint] : cases) {
    const std::string project = "MAS m { " + body + " }";
    EXPECT_THAT([&] { Run(project); },
                ::testing::ThrowsMessage<InputError>(
                    AllOf(HasSubstr("p.mas2j:"), HasSubstr(error), HasSubstr(hint))));
  }
}

TEST_F(Projects, ANameThatIsTakenGetsANumber) {
  folder_.Write("w.asl", "!go. +!go <- .print(here).");
  EXPECT_THAT(Run("MAS m { agents: w; w; }"), ElementsAre("[w] here", "[w_1] here"));
}

TEST_F(Projects, ACountThatIsSetGivesEachInstanceItsPlaceInAWorkspace) {
  folder_.Write("w.asl", R"({ include("$jacamo/templates/common-cartago.asl") }
                            { include("$jacamo/templates/common-moise.asl") })");
  const auto joiners = [&](const std::string& instances, const std::string& count) {
    Project project = ReadProject({folder_ / "p.jcm", "mas m { agent w { instances: " + instances +
                                                          "\n join: yard } workspace yard }"});
    project.Set("w", count);
    Extensions extensions;
    const Deployment deployment(std::move(project), extensions,
                                {.source_folders = {TANDEM_SOURCE_DIR "/assets/agentspeak"}});
    Lines names;
    for (const auto& focus : deployment.project().charter->foci) names.push_back(focus.agent.name);
    return names;
  };
  EXPECT_THAT(joiners("2", "3"), ElementsAre("w1", "w2", "w3"));
  EXPECT_THAT(joiners("2", "1"), ElementsAre("w"));
  EXPECT_THAT(joiners("2", "0"), ElementsAre());
  EXPECT_THAT(joiners("ann, bo", "3"), ElementsAre("w1", "w2", "w3"));
}

TEST_F(Projects, TheLimitOnInstancesSpansTheFilesThatAreUsedAndCountsNothingElse) {
  const auto read = [&](const std::string& text) { return ReadProject({folder_ / "p.jcm", text}); };
  folder_.Write("p.jcm", "");
  folder_.Write("base.jcm", "mas base { agent a { instances: 1000000\n verbose: 2 } }");
  EXPECT_EQ(read("mas m uses base { }").members.at(0).verbosity, 2.0);
  EXPECT_THAT([&] { return read("mas m uses base { agent b { instances: 1 } }"); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("at most 1000000 agents")));
}

}  // namespace
}  // namespace tandem::testing
