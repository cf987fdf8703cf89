#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "scenarios/launcher/sweep/summary.h"
#include "tests/support/command.h"
#include "tests/support/eventually.h"

namespace tandem::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// A cell of one agent and no arm, whose runs take no time.
class Sweep : public ::testing::Test {
 protected:
  Sweep() {
    folder_.Write("cell/scenario.yaml", "agents: {ann: {plans: a.asl}}");
    folder_.Write("cell/a.asl", "!go. +!go <- .random(X); .metric(draw, X); .send(ann, tell, hi).");
  }

  Words Arguments(const std::string& out, Words flags) const {
    flags.insert(flags.begin(), {"sweep", folder_ / "cell", "--out", folder_ / out});
    return flags;
  }
  Command::Result Run(const std::string& out, const Words& flags) const {
    return Tandem(Arguments(out, flags));
  }

  // Less what differs from one run of a seed to the next.
  [[nodiscard]] json Rows(const std::string& out) const {
    json rows = json::parse(folder_.Read(out + "/results.json"))["runs"];
    for (json& row : rows) row.erase("wall_seconds");
    return rows;
  }

  ScratchFolder folder_;
};

TEST(SweepStatistics, IntervalsAreWilsonsAndStudents) {
  const auto share = launcher::sweep::EstimateShare(81, 263);
  EXPECT_NEAR(share.low, 0.2553, 1e-4);
  EXPECT_NEAR(share.high, 0.3662, 1e-4);
  EXPECT_NEAR(launcher::sweep::EstimateShare(20, 20).low, 0.8389, 1e-4);
  EXPECT_NEAR(launcher::sweep::EstimateMean(std::array{1.0, 2.0, 3.0}).high,
              2 + 4.303 / std::sqrt(3), 1e-3);
  std::vector<double> samples(16, 1);
  std::fill_n(samples.begin(), 8, -1);
  EXPECT_NEAR(launcher::sweep::EstimateMean(samples).high, 2.131 / std::sqrt(15), 1e-3);
}

TEST_F(Sweep, OfTheFactoryGivesARowARunOverTheGridAndAPlot) {
  const Command::Result result =
      Tandem({"sweep", "factory", "--seeds", "3-4", "--pieces", "1", "--set",
              "arms.arm2.speed=0.5,1", "--out", folder_ / "out"});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("arms.arm2.speed=0.5: 2 of 2 runs succeeded"),
                    HasSubstr("\n4 of 4 runs succeeded, 100.0% (95% interval 51.0 to 100.0); "),
                    EndsWith("4 of 4 pieces in the right bin, 100.0%.\n")));
  const json rows = Rows("out");
  ASSERT_EQ(rows.size(), 4);
  EXPECT_LT(rows[0]["pieces_a_minute"], rows[2]["pieces_a_minute"]);
  EXPECT_GT(rows[0]["waiting_seconds"]["arm3"], 0);
  EXPECT_EQ(rows[0]["messages"], 1);
  EXPECT_EQ(std::ranges::count(folder_.Read("out/results.csv"), '\n'), 5);

  Tandem({"run", "factory", "--headless", "--seed", "4", "--set", "pieces=1", "--report",
          folder_ / "report.json"});
  EXPECT_EQ(json::parse(folder_.Read("report.json"))["digest"], rows[3]["digest"]);
  pugi::xml_document plot;
  ASSERT_TRUE(plot.load_string(folder_.Read("out/plot.svg").c_str()));
  EXPECT_EQ(plot.select_nodes("//circle").size(), 4 + 2 + 2);
}

TEST_F(Sweep, ABrokenPlanFailsOnlyItsOwnRowsWhoseCommandsReplayThem) {
  folder_.Write("it's <broken>.asl", "+!go <- ");
  const std::string plans = "agents.ann.plans=";
  const Command::Result result =
      Run("out", {"--seeds", "1", "--set", plans + folder_ / "cell/a.asl", "--set",
                  plans + folder_ / "it's <broken>.asl"});
  EXPECT_EQ(result.status, 1);
  const json rows = Rows("out");
  EXPECT_EQ(rows[0]["succeeded"], true);
  EXPECT_THAT(rows[1]["ending"].get<std::string>(), HasSubstr("it's <broken>.asl:1:"));

  const std::string replay = rows[1]["replay"];
  EXPECT_THAT(result.out, HasSubstr(replay));
  EXPECT_THAT(Command({"sh", "-c", "PATH=" TANDEM_BUILD_DIR "/bin " + replay}).Finish().err,
              HasSubstr("it's <broken>.asl:1:"));
  EXPECT_TRUE(pugi::xml_document().load_string(folder_.Read("out/plot.svg").c_str()));
}

// No run here is to beat the timeout, which on a busy machine it might not.
TEST_F(Sweep, AnEndlessPlanFailsItsRowAtTheTimeoutAndTheSweepGoesOn) {
  folder_.Write("cell/a.asl",
                "!go. +!go <- .print(.count(.range(_, 1, 1e6) & .range(_, 1, 1e6))).");
  EXPECT_EQ(Run("out", {"--seeds", "1-2", "--jobs", "1", "--timeout", "1"}).status, 1);
  const json rows = Rows("out");
  ASSERT_EQ(rows.size(), 2);
  for (const json& row : rows) {
    EXPECT_THAT(row["ending"].get<std::string>(), HasSubstr("had not ended after 1 s"));
  }
}

TEST_F(Sweep, TextStaysTextInTheCsv) {
  folder_.Write("cell/a.asl", R"(!go. +!go <- .metric("a,\"b\"", 2).)");
  folder_.Write("cell/=b.asl", "");
  Command({"sh", "-c",
           R"(cd "$1" && "$0" sweep . --seeds 1 --set agents.ann.plans=a.asl,=b.asl --out ../out)",
           kTandem, folder_ / "cell"})
      .Finish();
  EXPECT_THAT(folder_.Read("out/results.csv"),
              AllOf(HasSubstr(R"("metrics.a,""b""")"), HasSubstr(R"(,"'=b.asl",)")));
}

TEST_F(Sweep, ResumesAfterAnInterruptionWithTheRowsThatItWouldHaveHad) {
  ASSERT_EQ(Run("whole", {"--seeds", "1-4"}).status, 0);
  EXPECT_NE(Rows("whole")[0]["metrics"]["draw"], Rows("whole")[1]["metrics"]["draw"]);
  std::string journal = folder_.Read("whole/sweep.jsonl");
  journal.resize(journal.rfind('\n', journal.size() - 2) - 20);  // In the middle of the third row.
  folder_.Write("cut/sweep.jsonl", journal);

  EXPECT_THAT(Run("cut", {"--seeds", "1-4"}).err, HasSubstr("go on with --resume"));
  EXPECT_EQ(Run("cut", {"--seeds", "1-4", "--resume"}).status, 0);
  EXPECT_EQ(Rows("cut"), Rows("whole"));
}

TEST_F(Sweep, CtrlCKeepsItsRowsAndFailsNone) {
  Words words = Arguments("out", {"--seeds", "1-100000"});
  words.insert(words.begin(), kTandem);
  Command sweep(words);
  Eventually("two rows",
             [&] { return std::ranges::count(folder_.Read("out/sweep.jsonl"), '\n') >= 3; });
  EXPECT_THAT(Run("out", {"--seeds", "1-100000", "--resume"}).err,
              HasSubstr("another sweep is writing"));
  kill(-sweep.pid(), SIGINT);

  const Command::Result result = sweep.Finish();
  EXPECT_EQ(result.status, 128 + SIGINT);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("100.0% (95%"), EndsWith("yet to be made, with --resume.\n")));
}

TEST_F(Sweep, IsNotResumedOnceItsPlansItsScenarioOrItsSeedsHaveChanged) {
  Run("out", {"--seeds", "1-2"});
  const std::string journal = folder_.Read("out/sweep.jsonl");
  EXPECT_THAT(Run("out", {"--seeds", "1-3", "--resume"}).err, HasSubstr("another range of seeds"));
  folder_.Edit("cell/scenario.yaml", "agents", "patience: 5s\nagents");
  EXPECT_THAT(Run("out", {"--seeds", "1-2", "--resume"}).err, HasSubstr("version of the scenario"));
  folder_.Edit("cell/a.asl", "hi", "hello");
  const Command::Result result = Run("out", {"--seeds", "1-2", "--resume"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("version of the plans"));
  EXPECT_EQ(folder_.Read("out/sweep.jsonl"), journal);
}

TEST_F(Sweep, ShardsUnderGnuParallelMergeIntoTheWhole) {
  Run("whole", {"--seeds", "1-7"});
  const Command::Result shards = Command({"sh", "-c", R"(cd "$1" &&
      HOME=. parallel --will-cite --quote "$0" sweep "$1/cell" --seeds 1-7 --shard {}/3 --out shards/{} ::: 1 2 3)",
                                          kTandem, folder_.path()})
                                     .Finish();
  ASSERT_EQ(shards.status, 0) << shards.err;
  const auto merge = [&](const std::string& out, Words parts) {
    for (std::string& part : parts) part = folder_ / part;
    parts.insert(parts.begin(), {"merge", "--out", folder_ / out});
    return Tandem(parts);
  };
  EXPECT_EQ(merge("merged", {"shards/1", "shards/2", "shards/3"}).status, 0);
  EXPECT_EQ(Rows("merged"), Rows("whole"));
  EXPECT_THAT(merge("part", {"shards/1", "shards/3"}).out, HasSubstr("2 runs are yet to be made"));
  Run("other", {"--seeds", "1-2"});
  EXPECT_EQ(merge("mixed", {"shards/1", "other"}).status, 2);
}

TEST_F(Sweep, TakesALoneProgramToo) {
  EXPECT_EQ(Tandem({"sweep", folder_ / "cell/a.asl", "--seeds", "1-2", "--set", "a=b"}).status, 2);
  folder_.Write("ann.asl", folder_.Read("cell/a.asl"));
  EXPECT_EQ(
      Tandem({"sweep", folder_ / "ann.asl", "--seeds", "1-2", "--out", folder_ / "out"}).status, 0);
  EXPECT_TRUE(Rows("out")[1]["metrics"]["draw"].is_number());
}

TEST_F(Sweep, BadInputIsRefusedBeforeAnythingIsWritten) {
  for (const auto& [flags, message] : std::vector<std::pair<Words, std::string>>{
           {{}, "--seeds is required"},
           {{"--seeds", "5-1"}, "a rising range"},
           {{"--seeds", "0-18446744073709551615"}, "1000000 runs at most"},
           {{"--seeds", "1", "--shard", "4/3"}, "K from 1 to N"},
           {{"--seeds", "1", "--set", "remote=[],[ann]"}, "a sweep runs unattended"},
           {{"--seeds", "1", "--set", "patiense=1,2"}, "did you mean 'patience'?"}}) {
    const Command::Result result = Run("out", flags);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
  }
}

}  // namespace
}  // namespace tandem::testing
