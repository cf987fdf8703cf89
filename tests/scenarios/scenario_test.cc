#include "scenarios/launcher/scenario.h"

#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "scenarios/launcher/crew.h"
#include "tests/support/cells.h"
#include "tests/support/scratch_folder.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class ScenarioFile : public ::testing::Test {
 protected:
  ScenarioFile() { folder_.CopyFactory(); }

  launcher::Scenario Read(const launcher::Overrides& overrides = {}) {
    return launcher::ReadScenario(folder_ / "scenario.yaml", overrides,
                                  launcher::Installation(TANDEM_BUILD_DIR));
  }
  std::string Error(const launcher::Overrides& overrides = {}) {
    try {
      Read(overrides);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  }

  ScratchFolder folder_;
};

struct Mistake {
  const char* name;
  const char* from;
  const char* to;  // A `^` marks where the error should point, if that is on this line.
  const char* message;
};

class ScenarioMistake : public ScenarioFile, public ::testing::WithParamInterface<Mistake> {};

TEST_P(ScenarioMistake, IsReportedWithItsPlaceItsLineAndAHint) {
  folder_.Edit("scenario.yaml", GetParam().from, GetParam().to);
  std::string text = folder_.Read("scenario.yaml");
  std::string place = folder_ / "scenario.yaml:";
  if (const std::size_t mark = text.find('^'); mark != std::string::npos) {
    const std::string before = text.substr(0, mark);
    place += std::to_string(std::ranges::count(before, '\n') + 1) + ':' +
             std::to_string(mark - before.rfind('\n')) + ": error: ";
    folder_.Write("scenario.yaml", text.erase(mark, 1));
  }
  EXPECT_THAT(Error(),
              AllOf(StartsWith(place), HasSubstr(GetParam().message), HasSubstr("^\nhint: ")));
}

constexpr auto kMistakes = std::to_array<Mistake>({
    {"UnknownKey", "pieces:", "^peices:", "did you mean 'pieces'?"},
    {"UnknownKeyDeepDown", "yaw: 90deg}", "^jaw: 90deg}", "did you mean 'yaw'?"},
    {"UnknownFault", "pieces: 12", "faults: {reflux: ^{at: 1s}}", "did you mean 'reflex'?"},
    {"FaultThatNeverStrikes", "pieces: 12", "faults: {kill: ^{target: arm1}}", "never strikes"},
    {"FaultOnTheWrongPart", "pieces: 12", "faults: {reflex: {at: 1s, target: ^over_a}}",
     "no target of reflex"},
    {"ChanceAboveOne", "pieces: 12", "faults: {kill: {chance: ^10}}", "from 0 to 1"},
    {"UnknownBase", "pieces: 12", "extends: ^factroy", "did you mean 'factory'?"},
    {"ItsOwnBase", "pieces: 12", "extends: ^.", "extends itself"},
    {"RepeatedKey", "pieces: 12", "pieces: 12\n^pieces: 3", "is repeated"},
    {"MissingKey", "{at: [0.66, 0.22], shape: square}", "^{at: [0.66, 0.22]}",
     "bins.a_square.shape is missing"},
    {"EmptyValue", "pieces: 12", "^pieces:", "not empty"},
    {"TextForANumber", "pieces: 12", "pieces: ^many", "must be a whole number, not 'many'"},
    {"Fraction", "pieces: 12", "pieces: ^1.5", "must be a whole number"},
    {"NumberForAList", "size: [1.2, 1.0]", "size: ^1.2", "must be a list"},
    {"DecimalComma", "size: [1.2, 1.0]", "size: ^[1,2, 1,0]", "'.' is the decimal point"},
    {"UnknownUnit", "40mm\n", "^4in\n", "it may end in m or cm or mm"},
    {"MissingUnit", "yaw: 90deg", "yaw: ^90", "no unit is in rad"},
    {"NotANumber", "40mm\n", "^nan\n", "must be a length"},
    {"Tab", "    arm: arm2", "\tarm: arm2", "not valid YAML"},
    {"NewerFormat", "format: 1", "format: ^2\nconveyors: {}", "newer format"},
    {"BadName", "  a: {at", "  ^Table A: {at", "must be a name"},
    {"UnknownShape", "shape: circle", "shape: ^cirlce", "did you mean 'circle'?"},
    {"UnknownRobot", "robot: panda", "robot: ^pandas", "did you mean 'panda'?"},
    {"MissingUrdf", "robot: panda", "robot: ^mine.urdf", "cannot read"},
    {"MissingPlans", "plans: producer.asl", "plans: ^produser.asl", "No such file"},
    {"UnknownContact", "[arm1, arm3]", "[arm1, ^arm4]", "no agent called 'arm4'"},
    {"SharedArm", "{arm: arm3,", "{arm: ^arm1,", "already belongs to arm1"},
    {"BadBelief", "\"route(feeder, exchange)\"", "^route(feeder, exchange)", "in quotes"},
    {"OffTheTable", "at: [0.66, 0.22]", "at: ^[0.66, 0.52]", "not on a table"},
    {"OutOfView", "over_b: {at: [0, 0, 1.3]}", "over_b: {at: [0, 0, 0.6]}",
     "no camera sees all of"},
    {"OverlappingBins", "at: [0.88, 0.22]", "at: ^[0.87, 0.22]", "a_circle overlaps a_square"},
    {"CoarseCamera", "[0, 0, 1.3]}", "[0, 0, 1.3], resolution: [320, 240]}",
     "only 10 pixels across"},
    {"PlaceOutOfReach", "[feeder, exchange]", "[feeder, ^a_triangle]", "out of arm2's reach"},
    {"ParkOutOfReach", "park: [0.52, 0.14, 0.2]", "park: ^[2, 2, 0.2]", "out of reach"},
    {"ParkInAZone", "park: [0.52, 0.14, 0.2]", "park: ^[0.2, 0.1, 0.2]", "in the zone exchange"},
    {"SpacesMeetOutsideAZone", "[[0.24, -0.7], [0.24, 0.36]", "^[[0.4, -0.7], [0.24, 0.36]",
     "overlap outside every zone"},
});

INSTANTIATE_TEST_SUITE_P(Factory, ScenarioMistake, ::testing::ValuesIn(kMistakes),
                         [](const auto& test) { return std::string(test.param.name); });

TEST_F(ScenarioFile, AMistakeInAPlanOrAUrdfIsReportedInThatFile) {
  folder_.Write("producer.asl", "+!go <-\n  .pick_up(feeder).");
  EXPECT_THAT(Error(), StartsWith(folder_ / "producer.asl:2:3: error: unknown action"));

  folder_.Write("producer.asl", "+!go <- .look(exchnge).");
  EXPECT_THAT(Error(), HasSubstr("did you mean 'exchange'?"));

  folder_.Write("mine.urdf", "<robot name='r'>\n<link name='a'></robot>");
  folder_.Edit("scenario.yaml", "robot: panda", "robot: mine.urdf");
  EXPECT_THAT(Error(), StartsWith(folder_ / "mine.urdf:2:"));
}

TEST_F(ScenarioFile, AnAgentWithoutAnArmHasNoArmActions) {
  folder_.Edit("scenario.yaml", "{arm: arm1, plans", "{plans");
  EXPECT_THAT(Error(), HasSubstr("unknown action '.park'"));
}

TEST_F(ScenarioFile, AsPeopleSaveItReadsLikeACleanOne) {
  const std::string clean = Pack(Read().world);
  folder_.Edit("scenario.yaml", "scatter: 40mm", "scatter: +4e-2");
  folder_.Edit("scenario.yaml", "[0.66, 0.22]", "['0.66', &row 0.22 m]");
  folder_.Edit("scenario.yaml", "[0.88, 0.22]", "[0.88, *row]");
  std::istringstream lines(folder_.Read("scenario.yaml"));
  std::string saved = "\xEF\xBB\xBF---\r\n# Größe\r\n";
  for (std::string line; std::getline(lines, line);) saved += line + " \r\n";
  folder_.Write("scenario.yaml", saved);
  EXPECT_EQ(Pack(Read().world), clean);
}

TEST_F(ScenarioFile, RunawayNestingIsRefused) {
  folder_.Write("scenario.yaml", "agents: " + std::string(100000, '['));
  EXPECT_THAT(Error(), HasSubstr("not valid YAML"));
}

TEST_F(ScenarioFile, AnOverrideChangesOrAddsOneSetting) {
  const launcher::Scenario scenario = Read(
      {{"pieces", "3"}, {"arms.arm3.tool.max_force", "5"}, {"feeders.feeder.shapes", "[hexagon]"}});
  const robot::Cell& cell = scenario.world.cell;

  EXPECT_EQ(scenario.world.pieces, 3);
  EXPECT_EQ(std::pair(cell.arms[0].tool.max_force, cell.arms[2].tool.max_force),
            std::pair(20.0, 5.0));
  EXPECT_EQ(cell.places[0].feeder->shapes.at(0).name, "hexagon");
}

TEST_F(ScenarioFile, AnOverrideIsNeverSilentlyIgnored) {
  EXPECT_THAT(Error({{"arms.arm1.sped", "1"}}),
              AllOf(StartsWith("--set:1:11:"), HasSubstr("'speed'?")));
  EXPECT_THAT(Error({{"arms.arm1.speed", "2"}}), StartsWith("--set arms.arm1.speed:1:1:"));
  EXPECT_THAT(Error({{"arms.arm9.speed", "1"}}), HasSubstr("arms.arm9.robot is missing"));
  EXPECT_THAT(Error({{"arms.arm1.at.0", "1"}}), HasSubstr("names a part of a list"));
  EXPECT_THAT(Error({{"pieces.count", "1"}}), HasSubstr("--set pieces.count"));
  EXPECT_THAT(Error({{"extends", "bench"}}), HasSubstr("extends cannot be set"));
}

TEST(GoalOfNone, LeavesACellThatFeedsNothingWithNoGoal) {
  const launcher::Scenario scenario = Shipped("bench", {{"goal", "none"},
                                                        {"feeders.feeder", "none"},
                                                        {"arms.panda.places", "[squares]"},
                                                        {"agents.sorter.watches", "[]"}});
  EXPECT_THAT(scenario.world.goal, ::testing::IsEmpty());
}

TEST_F(ScenarioFile, PatienceGrowsWithASlowArmUnlessItIsSet) {
  EXPECT_EQ(Read({{"arms.arm3.speed", "0.25"}}).world.patience, 240);
  EXPECT_EQ(Read({{"arms.arm3.speed", "0.25"}, {"patience", "2min"}}).world.patience, 120);
}

TEST(Setups, SurviveTheWireAndTellAnAgentNothingOfWhatWillBeFed) {
  const launcher::Scenario factory = Factory();
  EXPECT_EQ(Pack(robot::UnpackWorldSetup(Pack(factory.world))), Pack(factory.world));

  const robot::AgentSetup producer = robot::UnpackAgentSetup(Pack(factory.agents[1]));
  ASSERT_EQ(producer.cell.arms.size(), 1);
  EXPECT_EQ(producer.cell.arms[0].q_park, factory.world.cell.arms[1].q_park);
  EXPECT_EQ(producer.cell.places[0].name, "feeder");
  EXPECT_THAT(producer.cell.places[0].feeder.value().shapes, ::testing::IsEmpty());
}

TEST(Caretaker, KeepsTheArmAndRunsNoneOfTheBehavioursThatMayHaveKilledItsAgent) {
  robot::AgentSetup agent = Shipped("bench").agents.at(0);
  agent.behaviours = {"crashes"};
  const robot::AgentSetup caretaker =
      launcher::CaretakerFor(agent, launcher::Installation(TANDEM_BUILD_DIR));
  EXPECT_EQ(Pack(caretaker.cell), Pack(agent.cell));
  EXPECT_THAT(caretaker.plans, ::testing::EndsWith("caretaker.asl"));
  EXPECT_THAT(caretaker.behaviours, ::testing::IsEmpty());
}

TEST_F(ScenarioFile, ThatExtendsAnotherIsLaidOverItKeyByKeyAndUnderItsOverrides) {
  folder_.Write("slow/scenario.yaml", "extends: ..\npieces: 3\narms: {arm3: {speed: 0.5}}");
  const launcher::Scenario slow =
      launcher::ReadScenario(folder_ / "slow/scenario.yaml", {{"arms.arm1.speed", "0.25"}},
                             launcher::Installation(TANDEM_BUILD_DIR));
  EXPECT_EQ(slow.world.pieces, 3);
  const std::vector<robot::Arm>& arms = slow.world.cell.arms;
  EXPECT_EQ(std::tuple(arms.at(0).speed, arms.at(1).speed, arms.at(2).speed),
            std::tuple(0.25, 1, 0.5));
  EXPECT_EQ(slow.agents[0].plans, folder_ / "consumer.asl");
}

}  // namespace
}  // namespace tandem::testing
