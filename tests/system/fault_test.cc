#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

class Faults : public ::testing::Test {
 protected:
  json Run(const std::string& target, Words flags, int expected_status = 0) {
    flags.insert(flags.begin(), {"run", target, "--headless", "--report", folder_ / "report.json"});
    result_ = Tandem(flags);
    EXPECT_EQ(result_.status, expected_status) << result_.err;
    json report = json::parse(folder_.Read("report.json"));
    for (const char* count : {"missorted", "collisions", "zone_violations", "limit_violations"}) {
      EXPECT_EQ(report.value(count, 0), 0) << count;
    }
    return report;
  }

  // Three pieces through the factory, with one fault.
  json RunWith(const std::string& kind, const std::string& keys, Words flags = {}) {
    flags.insert(flags.end(), {"--pieces", "3", "--set", "faults." + kind + "={" + keys + '}'});
    json report = Run("factory", flags);
    EXPECT_EQ(report["faults"].size(), 1) << result_.err;
    return report;
  }

  ScratchFolder folder_;
  Command::Result result_;
};

struct Script {
  const char* kind;
  const char* keys;
};

class EachFault : public Faults, public ::testing::WithParamInterface<Script> {};

TEST_P(EachFault, StrikesAndEveryPieceIsStillSorted) {
  const json report = RunWith(GetParam().kind, GetParam().keys);
  EXPECT_EQ(report["faults"][0]["kind"], GetParam().kind);
  EXPECT_EQ(report["sorted"], 3);
}

INSTANTIATE_TEST_SUITE_P(Of, EachFault,
                         ::testing::Values(Script{"slow_link", "at: 2s, target: arm1"},
                                           Script{"cut_link", "at: 3s, target: arm2"},
                                           Script{"missed_grasp", "at: 0, target: arm1"},
                                           Script{"moved_piece", "at: 0, target: arm1"},
                                           Script{"reflex", "at: 1s, target: arm2"},
                                           Script{"touching_pieces", "at: 0, target: exchange"},
                                           Script{"unknown_piece", "at: 0"},
                                           Script{"noisy_frame", "at: 2s, target: over_b"},
                                           Script{"late_frame", "at: 0, target: over_b"},
                                           Script{"blank_frame", "at: 0, target: over_a"}),
                         [](const auto& test) { return test.param.kind; });

TEST_F(Faults, APieceThatIsTakenAwayIsNamedInTheReport) {
  const json report = RunWith("taken_piece", "at: 0, target: arm1");
  EXPECT_EQ(report["sorted"], 2);
  ASSERT_EQ(report["excused"].size(), 1);
  EXPECT_EQ(report["excused"][0]["why"], "taken_away");
}

TEST_F(Faults, ADroppedPieceIsFoundAgainOrNamed) {
  int found = 0;
  for (const char* seed : {"1", "2", "3", "4"}) {
    const json report = RunWith("dropped_piece", "at: 0", {"--seed", seed});
    EXPECT_EQ(report["sorted"].get<std::size_t>() + report["excused"].size(), 3);
    found += report["excused"].empty() ? 1 : 0;
  }
  EXPECT_GE(found, 2);
}

TEST_F(Faults, AnUprightPieceInReachIsNeverExcused) {
  folder_.CopyFactory();
  folder_.Write("producer.asl", "!go. +!go <- .pick_up_object(feeder).");
  const json report = Run(folder_.path(),
                          {"--pieces", "1", "--set", "patience=5s", "--set",
                           "faults.moved_piece={at: 0, target: arm2}"},
                          1);
  EXPECT_EQ(report["faults"].size(), 1);
  EXPECT_THAT(report["excused"], ::testing::IsEmpty());
}

class KilledAtEachTurn : public Faults, public ::testing::WithParamInterface<const char*> {};

TEST_P(KilledAtEachTurn, OfAHandOverAnAgentIsRestartedAndThePieceIsSorted) {
  for (int turns = 1;; turns += TANDEM_SEEDS > 10 ? 1 : 7) {
    SCOPED_TRACE(std::to_string(turns) + " turns");
    const json report = Run("factory", {"--pieces", "1", "--set", "faults.kill.at=0", "--set",
                                        std::string("faults.kill.target=") + GetParam(), "--set",
                                        "faults.kill.turns=" + std::to_string(turns)});
    ASSERT_EQ(report["sorted"], 1);
    if (!report["faults"].empty()) continue;
    EXPECT_GT(turns, 12);
    break;
  }
}

INSTANTIATE_TEST_SUITE_P(Of, KilledAtEachTurn, ::testing::Values("arm2", "arm3"),
                         [](const auto& test) { return test.param; });

TEST_F(Faults, WithNoRestartsLeftAnArmSetsItsPieceDownAndParksAndTheOthersFinish) {
  const json parked = Run("factory", {"--pieces", "1", "--time-limit", "0.1"}, 1)["arms"][2]["q"];
  const json report = RunWith("kill", "at: 5s, target: arm3", {"--set", "restarts=0"});
  EXPECT_EQ(report["sorted"], 3);
  EXPECT_EQ(report["agents"][2]["retired"], true);
  EXPECT_THAT(result_.out, ::testing::Not(HasSubstr("[arm3]")));
  EXPECT_GT(report["pieces"][0]["end"][1], 0.5) << "the first piece is in one of arm3's bins";
  for (std::size_t joint = 0; joint < parked.size(); ++joint) {
    EXPECT_NEAR(report["arms"][2]["q"][joint], parked[joint], 1e-3);
  }
}

TEST_F(Faults, ContactsSeeAnAgentGoAndReturnAndItsMailComesBack) {
  folder_.Write("scenario.yaml", R"(
agents: {ann: {plans: ann.asl, contacts: [bo]}, bo: {plans: bo.asl}}
faults:
  cut_link: {at: 0.5s, target: bo}
  kill: {at: 2s, target: bo}
)");
  folder_.Write("ann.asl", R"(
      !go. +!go <- .df_register(cook); .wait(1000); .send(bo, tell, news).
      +presence(bo, _) <- .print(here, system.time).
      -presence(bo, _) <- .print(gone, system.time).
      +undelivered(bo, tell, Content, _) <- .print(Content, system.time).)");
  folder_.Write("bo.asl",
                "+restarted <- .df_search(cook, Cooks); .all_names(All); .print(Cooks, All).");
  EXPECT_EQ(Run(folder_.path(), {})["agents"][1]["restarts"], 1);
  EXPECT_THAT(result_.out, AllOf(HasSubstr("[ann] here0\n"), HasSubstr("[ann] gone2000\n"),
                                 HasSubstr("[ann] news2000\n"), HasSubstr("[ann] here2500\n"),
                                 HasSubstr("[bo] [ann][ann,bo]\n")));
}

TEST_F(Faults, AnAgentThatIsOnlySlowIsNotKilled) {
  folder_.Write("scenario.yaml", "agents: {ann: {plans: ann.asl}}");
  folder_.Write("ann.asl", "!go. +!go <- .print(.count(.range(_, 1, 6000) & .range(_, 1, 6000))).");
  EXPECT_EQ(Run(folder_.path(), {})["agents"][0]["restarts"], 0);
  EXPECT_EQ(result_.out, "[ann] 36000000\n");
}

TEST_F(Faults, PlansWithRandomClaimsAndTargetsAreRefusedAndNoArmsMeet) {
  folder_.CopyFactory();
  folder_.Write("consumer.asl", R"(
      !roam. +!roam <- !try; !leave; .wait(100); !roam.
      +!try <-
          .findall(P, place(P) & not bin(P, _), Places); .shuffle([elsewhere | Places], [Place | _]);
          if (math.random < 0.4) { .claim(exchange); }
          if (math.random < 0.3) { .approach(exchange); .release(exchange); }
          if (holding(_)) { .drop_object(Place); } else { .pick_up_object(Place); }.
      +!leave <- .release(exchange); if (math.random < 0.7) { .park; }.
      -!try[error(zone_not_claimed), error_msg(Why)] <- .print(Why).
      -!try. -!leave.)");
  folder_.Write("producer.asl", folder_.Read("consumer.asl"));
  std::string refusals;
  for (const char* seed : {"1", "2", "3"}) {
    refusals += Tandem({"run", folder_.path(), "--headless", "--seed", seed, "--time-limit", "25",
                        "--report", folder_ / "report.json"})
                    .out;
    const json report = json::parse(folder_.Read("report.json"));
    EXPECT_EQ(report["collisions"], 0);
    EXPECT_EQ(report["zone_violations"], 0);
  }
  EXPECT_THAT(refusals, HasSubstr("would enter the zone exchange without its claim"));
}

class Chaos : public Faults, public ::testing::WithParamInterface<int> {};

TEST_P(Chaos, Succeeds) {
  EXPECT_FALSE(Run("factory-chaos", {"--seed", std::to_string(GetParam())})["faults"].empty());
}

INSTANTIATE_TEST_SUITE_P(Seed, Chaos, ::testing::Range(1, std::min(TANDEM_SEEDS, 9)),
                         ::testing::PrintToStringParamName());

TEST_F(Faults, AChaosSeedRepeatsAtAnotherSpeedAndWhenRecorded) {
  const Words flags = {
      "--pieces", "4", "--set", "faults.kill.chance=100%", "--set", "faults.cut_link.chance=50%"};
  const json digest = Run("factory-chaos", flags)["digest"];
  Words watched = flags;
  watched.insert(watched.end(), {"--speed", "20", "--record", folder_ / "run.db"});
  EXPECT_EQ(Run("factory-chaos", watched)["digest"], digest);
}

}  // namespace
}  // namespace tandem::testing
