#include "agents/robot/behaviours/hybrid_agent.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "agents/robot/behaviours/sighting_display.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/runtime/basic_behaviours.h"
#include "sim/server.h"
#include "tests/support/cells.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/threaded_run.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::MatchesRegex;

// The factory's arm2 with plans of the test's own, and a feeder of squares.
class Producer : public ::testing::Test {
 protected:
  void Run(const std::string& plans, const std::function<void(robot::HybridAgent&)>& prepare = {}) {
    const launcher::Scenario factory = Factory(overrides_);
    robot::AgentSetup setup = factory.agents.at(1);
    setup.sources[setup.plans] = plans;
    run_.Add(
        "world",
        [world = factory.world](HubLink& link) {
          return std::make_unique<sim::Server>(link, world, 1);
        },
        Hub::Role::kWorld);
    run_.hub.switchboard().AddZone("exchange");
    run_.AddAgents("agents", [&](AgentHost& host) {
      robot::HybridAgent agent = SpawnAgent(host, setup);
      if (prepare) prepare(agent);
      if (!visitor_.empty()) robot::SpawnAgent(host, {"visitor", "v.asl", {{"v.asl", visitor_}}});
    });
    run_.Run();
    report_ = nlohmann::json::parse(run_.statements["world"].result());
    moving_seconds_ =
        ToSeconds(run_.hub.now()) - report_["arms"][1]["waiting_seconds"].get<double>();
  }

  launcher::Overrides overrides_ = {{"feeders.feeder.shapes", "[square]"}};
  std::string visitor_;
  ThreadedRun run_{8s};
  nlohmann::json report_;
  double moving_seconds_ = 0;
};

constexpr const char* kPickAtSight = R"(
    mood(calm).
    +object(Shape)[at(feeder)] : not holding(_) <- .print(saw, Shape, system.time); .pick_up_object(Shape); ?holding(S); .print(holds, S).)";

TEST_F(Producer, SeesAPieceAsABeliefAndPicksItUpByItsShape) {
  Run(kPickAtSight);
  EXPECT_THAT(run_.printed, ElementsAre("[arm2] sawsquare0", "[arm2] holdssquare"));
  EXPECT_GT(moving_seconds_, 0.5);
}

TEST_F(Producer, NeitherSeesNorMovesWithItsStateMachineSuspendedButStillAnswers) {
  visitor_ = R"(!go. +!go <- .send(arm2, achieve, fetch); .wait(2000);
                             .send(arm2, askOne, mood(_), mood(M)); .print(M).)";
  Run(std::string(kPickAtSight) + "+!fetch <- .pick_up_object(feeder).",
      [](robot::HybridAgent& agent) { agent.machine->Pause(); });

  EXPECT_THAT(run_.printed, ElementsAre("[visitor] calm"));
  EXPECT_EQ(report_["frames"], 0);
  EXPECT_EQ(moving_seconds_, 0);
}

TEST_F(Producer, GoesOnWhenItsStateMachineIsResumed) {
  Run(kPickAtSight, [](robot::HybridAgent& agent) {
    Behaviour& machine = *agent.machine;
    machine.Pause();
    machine.agent().Add<Timeout>("resume", 3s, [&machine](Behaviour&) -> Task<> {
      machine.Resume();
      co_return;
    });
  });
  EXPECT_THAT(run_.printed, ElementsAre("[arm2] sawsquare3000", "[arm2] holdssquare"));
}

TEST_F(Producer, SeesButDoesNotMoveWithItsPlansPaused) {
  Run(kPickAtSight, [](robot::HybridAgent& agent) { agent.mind->Pause(); });
  EXPECT_GT(report_["frames"], 0);
  EXPECT_EQ(moving_seconds_, 0);
}

TEST_F(Producer, BrakesWhenItsGoalIsDroppedAndCanThenGoOn) {
  Run(R"(
      !fetch. !regret.
      +!fetch <- .pick_up_object(feeder); .print(fetched, system.time).
      +!regret <- .wait(200); .drop_intention(fetch); .wait(2000);
                  if (not holding(_)) { .print(empty_handed); } !fetch.)");

  EXPECT_THAT(run_.printed,
              ElementsAre("[arm2] empty_handed", MatchesRegex(R"(\[arm2\] fetched[34]...)")));
  EXPECT_EQ(report_["limit_violations"], 0);
}

TEST_F(Producer, PickingFromOnePlaceLeavesItsBeliefAboutTheSameShapeOnAnother) {
  overrides_.insert(
      {{"feeders.second", "{at: [0.09, -0.3], size: [0.1, 0.1], scatter: 0, shapes: [square]}"},
       {"arms.arm2.places", "[feeder, second]"},
       {"agents.arm2.watches", "[feeder, second]"}});
  Run(R"(
      +object(_)[at(feeder)] <- .pick_up_object(feeder); ?object(_)[at(P), source(S)]; .print(P, S).
      +object(_)[at(second)] <- .print(second).)");
  EXPECT_THAT(run_.printed, ElementsAre("[arm2] second", "[arm2] secondpercept"));
}

TEST_F(Producer, EachWayOfFailingReachesThePlansWithItsOwnReason) {
  Run(R"(
      !go.
      +!go <- !try(.drop_object(exchange)); !try(.pick_up_object(exchange)); !try(.look(a_square));
              !try(.pick_up_object(circle)); !try(.claim(nowhere)); !try(.empty_bin(feeder));
              .pick_up_object(feeder);
              !try(.pick_up_object(feeder)); !try(.drop_object(exchange)).
      +!try(Action) <- Action.
      -!try(_)[error(E)] <- .print(E).)");

  EXPECT_THAT(run_.printed,
              ElementsAre("[arm2] not_holding", "[arm2] no_object", "[arm2] unknown_place",
                          "[arm2] no_object", "[arm2] unknown_zone", "[arm2] unknown_place",
                          "[arm2] already_holding", "[arm2] zone_not_claimed"));
  EXPECT_EQ(report_["zone_violations"], 0);
}

TEST(AgentOfAScenario, CreatesAnotherFromFilesOnItsSourcePath) {
  const ScratchFolder library;
  library.Write("greeter.asl", "!greet. +!greet <- .print(hello).");
  const robot::AgentSetup setup{
      .name = "parent",
      .plans = "parent.asl",
      .sources = {{"parent.asl", R"(!go. +!go <- .create_agent(child, "greeter.asl").)"}},
      .source_path = {library.path()}};
  ThreadedRun run;
  run.AddAgents("agents", [&](AgentHost& host) { robot::SpawnAgent(host, setup); });
  run.Run();
  EXPECT_THAT(run.printed, ElementsAre("[child] hello"));
}

TEST(SightingDisplay, APieceThatADetectorPutsOutsideThePictureHasTheColourOfItsEdge) {
  Publisher publisher;
  publisher.set_watched(true);
  const cv::Mat3b red(4, 4, cv::Vec3b(0, 0, 255));
  robot::Sighting sighting;
  sighting.pieces.push_back({.shape = "square", .centroid = {1e6, -1e6}});
  robot::SightingDisplay(publisher, "arm").ShowPieces({.name = "inlet"}, sighting, red, {});

  const Observed<observed::SeenPieces> shown(publisher.Take().at(0));
  ASSERT_EQ(shown->pieces_size(), 1);
  EXPECT_THAT(shown->pieces(0).piece().colour(), ElementsAre(1.0F, 0.0F, 0.0F));
}

}  // namespace
}  // namespace tandem::testing
