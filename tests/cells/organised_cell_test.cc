// Artifacts and organisations, with each agent in a process of its own.

#include "tests/cells/own_cell.h"

namespace tandem::testing {
namespace {

class OrganisedCell : public OwnCell {
 protected:
  [[nodiscard]] int Lines(const std::string& start) const {
    int count = 0;
    for (auto at = result_.out.find(start); at != std::string::npos;
         at = result_.out.find(start, at + 1)) {
      ++count;
    }
    return count;
  }
};

TEST_F(OrganisedCell, TheFactorySortsEveryPieceByObligationsAndASeedRepeats) {
  const nlohmann::json report = RunTarget("factory-organisation", {"--seed", "5"});
  EXPECT_EQ(report["sorted"], 12);
  EXPECT_EQ(report["collisions"], 0);
  EXPECT_GT(Lines("[arm1] put"), 0);
  EXPECT_GT(Lines("[arm3] put"), 0);
  EXPECT_EQ(Lines("passed a"), 0);
  EXPECT_EQ(
      RunTarget("factory-organisation", {"--seed", "5", "--record", folder_ / "r.db"})["digest"],
      report["digest"]);
}

TEST_F(OrganisedCell, AnotherFileHasTheSameAgentsInspectEachPieceBeforeItIsTaken) {
  const std::string file = TANDEM_SOURCE_DIR "/scenarios/factory-organisation/inspected.xml";
  EXPECT_EQ(
      RunTarget("factory-organisation", {"--set", "organisations.factory.file=" + file})["sorted"],
      12);
  EXPECT_EQ(Lines("[arm2] passed a"), 12);
  EXPECT_TRUE(result_.out.starts_with("[arm2] passed a")) << result_.out;
}

TEST_F(OrganisedCell, TheMissionOfAConsumerThatIsStoppedForGoodIsTakenOver) {
  const std::string recording = folder_ / "r.db";
  const nlohmann::json report = RunTarget(
      "factory-organisation",
      {"--set", "restarts=0", "--set", "faults.kill={target: arm1, at: 3}", "--record", recording});
  EXPECT_EQ(report["sorted"], 12);
  EXPECT_EQ(Lines("[arm3] put"), 12);
  folder_.Write("q.py", R"(import sqlite3
for agent, in sqlite3.connect("r.db").execute(
    "SELECT agent FROM obligations WHERE aim LIKE 'done(lot1,take,%' ORDER BY number"): print(agent))");
  EXPECT_EQ(Shell("/usr/bin/python3 q.py").out, "arm1\narm3\n");
}

TEST_F(OrganisedCell, AgentsThatAreRestartedTakeTheirRolesAgain) {
  const nlohmann::json report = RunTarget(
      "factory-organisation", {"--set", "faults.a={kind: kill, target: arm2, at: [2.5, 14]}",
                               "--set", "faults.b={kind: kill, target: arm1, at: 8}"});
  EXPECT_EQ(report["sorted"], 12);
  EXPECT_GT(Lines("[arm1] put"), 2);
}

TEST_F(OrganisedCell, TheHouseIsBuiltByTheCheapestInTheSchemesOrder) {
  EXPECT_NEAR(RunTarget("house")["sim_seconds"], 19, 0.5);  // In a row, the work alone takes 22 s.
  for (const char* award :
       {"groundwork goes to digger", "masonry goes to mason", "carpentry goes to joiner",
        "plumbing goes to fitter", "wiring goes to sparks", "painting goes to handy"}) {
    EXPECT_EQ(Lines(award), 1) << award;
  }
  EXPECT_THAT(result_.out, ::testing::ContainsRegex(
                               "foundations.*walls.*cables.*pipes.*windows.*painted.*moved in"));
}

TEST_F(OrganisedCell, AScenariosWorkspaceKeepsSimulatedTimeAndItsRestrictions) {
  folder_.Write("a.asl", R"(
      !go.
      +!go : play(ann, _, _) & .my_name(ann) <- .wait(3600000); put(cake).
      +!go <- get(X); .print(X, " at ", system.time / 1000); put(X).
      -!go[env_failure_reason(Why)] <- .print(Why).
      { include("$jacamo/templates/common-cartago.asl") }
      { include("$jacamo/templates/common-moise.asl") })");
  folder_.Write("o.xml", R"(<organisational-specification id="o"><structural-specification>
      <group-specification id="t"><roles><role id="cook"/></roles></group-specification>
      </structural-specification></organisational-specification>)");
  Describe(R"(
format: 1
agents: {ann: {plans: a.asl}, bob: {plans: a.asl}}
workspaces:
  w:
    artifacts: {hatch: {class: tandem.BoundedBuffer(1), focused_by: [ann, bob]}}
    restrict: {hatch.put: [cook]}
organisations:
  o: {file: o.xml, groups: {g: {type: t, players: {ann: cook}}}}
)");
  Run();
  EXPECT_EQ(result_.out, "[bob] cake at 3600\n[bob] forbidden(put,[cook])\n");
  folder_.Edit("scenario.yaml", "[cook]", "[cock]");
  EXPECT_THAT(Errors(), ::testing::HasSubstr("scenario.yaml:7:28: error: there is no role cock"));
}

}  // namespace
}  // namespace tandem::testing
