#include <sstream>
#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// Each test runs its own copy of the factory's folder.
class FactoryRun : public ::testing::Test {
 protected:
  FactoryRun() { folder_.CopyFactory(); }

  json Run(Words flags, int expected_status = 0) {
    flags.insert(flags.begin(),
                 {"run", folder_.path(), "--headless", "--report", folder_ / "report.json"});
    result_ = Tandem(flags);
    EXPECT_EQ(result_.status, expected_status) << result_.err;
    json report = json::parse(folder_.Read("report.json"));
    for (const char* fault :
         {"missorted", "lost", "collisions", "zone_violations", "limit_violations"}) {
      EXPECT_EQ(report[fault], 0) << fault;
    }
    return report;
  }

  // Going by the positions in the report, not by the referee's counts.
  static std::string BinOf(const json& piece, const json& report) {
    for (const json& bin : report["bins"]) {
      const auto within = [&](int axis) {
        return bin["min"][axis] <= piece["end"][axis] && piece["end"][axis] <= bin["max"][axis];
      };
      if (within(0) && within(1) && within(2)) return bin["name"];
    }
    return "nowhere";
  }

  ScratchFolder folder_;
  Command::Result result_;
};

constexpr int kSeedsPerTest = std::min(TANDEM_SEEDS, 10);

class FactorySeeds : public FactoryRun, public ::testing::WithParamInterface<int> {};

TEST_P(FactorySeeds, SortEveryPieceWithBothConsumersAndWithArmsMovingAtOnce) {
  std::map<char, int> by_table;
  for (int seed = GetParam(); seed < GetParam() + kSeedsPerTest; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const json report = Run({"--seed", std::to_string(seed)});
    ASSERT_EQ(report["pieces"].size(), 12);
    EXPECT_EQ(report["sorted"], 12);
    EXPECT_GT(report["overlap_seconds"], report["sim_seconds"].get<double>() / 3);
    for (const json& piece : report["pieces"]) {
      const std::string bin = BinOf(piece, report);
      EXPECT_EQ(bin.substr(2), piece["shape"].get<std::string>());
      ++by_table[bin[0]];
    }
  }
  EXPECT_GE(std::min(by_table['a'], by_table['c']), 12 * kSeedsPerTest / 4);
}

INSTANTIATE_TEST_SUITE_P(From, FactorySeeds, ::testing::Range(1, TANDEM_SEEDS, kSeedsPerTest),
                         ::testing::PrintToStringParamName());

TEST_F(FactoryRun, ASeedRepeatsAtAnySpeedAndOnABusyMachine) {
  const auto digest = [&](const char* seed, const char* speed) {
    return Run({"--pieces", "3", "--seed", seed, "--speed", speed})["digest"];
  };
  const json expected = digest("7", "max");
  EXPECT_EQ(digest("7", "4"), expected);
  EXPECT_NE(digest("8", "max"), expected);

  std::vector<std::jthread> load;
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) {
    load.emplace_back([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  EXPECT_EQ(digest("7", "max"), expected);
}

TEST_F(FactoryRun, AConsumerThatNeverPublishesIdleGetsNoPiece) {
  folder_.Write("shy.asl", folder_.Read("consumer.asl"));
  folder_.Edit("shy.asl", ".set_presence(idle)", ".set_presence(resting)");

  const json report = Run({"--pieces", "4", "--set", "agents.arm3.plans=" + folder_ / "shy.asl"});

  for (const json& piece : report["pieces"]) EXPECT_EQ(BinOf(piece, report)[0], 'a');
  EXPECT_EQ(report["arms"][2]["waiting_seconds"], report["sim_seconds"]);
}

TEST_F(FactoryRun, WithTheConsumersPlansEmptiedNothingIsSortedAndItSaysWhoWaitsForWhat) {
  folder_.Write("consumer.asl", "");
  EXPECT_EQ(Run({}, 1)["sorted"], 0);
  EXPECT_THAT(
      result_.err,
      AllOf(HasSubstr("Nothing more can happen"),
            HasSubstr("Root: arm1 shows available, and has no goal left"),
            ::testing::ContainsRegex("arm2: .*producer.asl:[0-9]+ waits for .*next_consumer")));
}

TEST_F(FactoryRun, AnAgentThatLoopsForEverEndsTheRunWhenItsPatienceIsOver) {
  folder_.Write("producer.asl", "!spin. +!spin <- !spin.");
  EXPECT_EQ(Run({"--set", "patience=2s"}, 1)["sim_seconds"], 2);
  EXPECT_THAT(result_.err, HasSubstr("No piece was fed or delivered for 2 s"));
}

TEST_F(FactoryRun, WithNothingToFeedItEndsOnceTheArmsHaveBeenStillForItsPatience) {
  std::string text = folder_.Read("scenario.yaml");
  folder_.Write("scenario.yaml",
                text.erase(text.find("feeders:"), text.find("places:") - text.find("feeders:")));
  folder_.Edit("scenario.yaml", "pieces: 12", "patience: 2s");
  Run({"--set", "places.feeder.at=[-0.08, -0.38]", "--set", "places.feeder.size=[0.1, 0.1]"});
  EXPECT_THAT(result_.err, HasSubstr("No arm moved for 2 s"));
}

TEST_F(FactoryRun, WithoutItsClaimAnArmIsKeptOutOfTheExchange) {
  folder_.Edit("producer.asl", ".claim(To);", "");
  EXPECT_EQ(Run({}, 1)["sorted"], 0);
  EXPECT_THAT(result_.err, HasSubstr("would enter the zone exchange without its claim"));
}

TEST_F(FactoryRun, AShapeThatIsUnknownOrHasNoBinGoesToARejectBin) {
  const json report = Run({"--pieces", "6", "--set", "feeders.feeder.shapes=[unknown, hexagon]"});
  for (const json& piece : report["pieces"]) EXPECT_EQ(BinOf(piece, report).substr(2), "reject");
  EXPECT_THAT(result_.out, AllOf(HasSubstr("unknown"), HasSubstr("hexagon")));
}

TEST_F(FactoryRun, AFullBinIsEmptied) {
  // Each of these bins then holds one piece.
  const json report =
      Run({"--pieces", "5", "--set", "feeders.feeder.shapes=[circle]", "--set",
           "bins.a_circle.size=[0.1,0.1]", "--set", "bins.c_circle.size=[0.1,0.1]"});
  EXPECT_EQ(report["sorted"], 5);
}

TEST_F(FactoryRun, TheProducerParksAndWaitsForASlowFeeder) {
  EXPECT_GT(Run({"--pieces", "2", "--set", "feeders.feeder.delay=5s"})["sim_seconds"], 15);
}

TEST_F(FactoryRun, ATimeLimitEndsItWithATraceOfEveryStep) {
  const json report = Run({"--time-limit", "2", "--trace", folder_ / "trace.csv"}, 1);
  EXPECT_EQ(report["sim_seconds"], 2);

  std::istringstream trace(folder_.Read("trace.csv"));
  Words rows;
  for (std::string row; std::getline(trace, row);) rows.push_back(row);
  ASSERT_EQ(rows.size(), 1 + 3 * 501);
  EXPECT_EQ(rows[0], "time,arm,holding,q1,q2,q3,q4,q5,q6,q7");
  EXPECT_THAT(rows[2], ::testing::MatchesRegex(R"(0\.000000,arm2,(,-?[0-9]\.[0-9]{7}){7})"));
  EXPECT_THAT(rows[3 * 300 + 2], ::testing::StartsWith("1.200000,arm2,1,"));
}

}  // namespace
}  // namespace tandem::testing
