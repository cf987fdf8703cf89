#include <csignal>
#include <fstream>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "agents/robot/cell/scene.pb.h"
#include "sim/recording/playback.h"
#include "tests/support/eventually.h"
#include "tests/support/watched_run.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using recording::Playback;
using ::testing::HasSubstr;

class RecordedRun : public ::testing::Test {
 protected:
  [[nodiscard]] nlohmann::json Report() const {
    return nlohmann::json::parse(folder_.Read("report.json"));
  }

  ScratchFolder folder_;
  std::string file_ = folder_ / "run.db";
  std::string report_ = folder_ / "report.json";
};

TEST_F(RecordedRun, OfTwelvePiecesHasTheSameDigestAndFitsTwentyMegabytes) {
  Tandem({"run", "factory", "--seed", "4", "--report", report_});
  const nlohmann::json plain = Report();

  EXPECT_EQ(
      Tandem({"run", "factory", "--seed", "4", "--report", report_, "--record", file_}).status, 0);

  EXPECT_EQ(Report()["digest"], plain["digest"]);
  EXPECT_LT(std::filesystem::file_size(file_), 20'000'000);
  Playback playback(file_);
  EXPECT_EQ((*playback.Seek(playback.last()).Find<observed::Score>())->sorted(), 12);
  EXPECT_EQ(ToSeconds(playback.TimeOf(playback.last())), plain["sim_seconds"]);
}

TEST_F(RecordedRun, KeepsTheScenarioAndPlansAsTheyWere) {
  folder_.CopyFactory();
  Tandem({"run", folder_.path(), "--time-limit", "0.1", "--record", file_});
  const SQLite::Database database(file_);
  for (const char* name : {"scenario.yaml", "consumer.asl", "recovery.asl"}) {
    SQLite::Statement text(database, "SELECT text FROM files WHERE path = ?");
    text.bind(1, folder_ / name);
    ASSERT_TRUE(text.executeStep()) << name;
    EXPECT_EQ(text.getColumn(0).getString(), folder_.Read(name));
  }
}

TEST_F(RecordedRun, AnswersEveryQueryInTheManual) {
  Tandem({"run", "factory", "--pieces", "2", "--record", file_});
  const SQLite::Database database(file_);
  std::ifstream manual(TANDEM_SOURCE_DIR "/docs/recordings.md");
  int queries = 0;
  std::string query;
  for (std::string line; std::getline(manual, line);) {
    if (!line.starts_with("SELECT") && query.empty()) continue;
    query += line + '\n';
    if (!line.ends_with(';')) continue;
    EXPECT_TRUE(SQLite::Statement(database, query).executeStep()) << query;
    query.clear();
    ++queries;
  }
  EXPECT_GE(queries, 3);
}

TEST_F(RecordedRun, ThatIsKilledOpensUpToItsLastSecond) {
  Command run({kTandem, "run", "factory", "--pieces", "1000", "--speed", "1", "--record", file_});
  AwaitRun(run);
  Time reached{};
  ObserverLink link(run.pid());
  observed::Command peek;
  peek.set_peek(true);
  Eventually("two seconds", [&] { return (reached = Time(link.Ask(peek).status().time())) > 2s; });
  kill(run.pid(), SIGKILL);
  run.Finish();

  Playback playback(file_);
  EXPECT_GT(playback.TimeOf(playback.last()), reached - 1s);
  EXPECT_EQ(playback.Seek(playback.last()).Agents().size(), 3);
}

// A limit on the size of files stands in for a full disk, which only root could make.
TEST_F(RecordedRun, StopsWithAMessageWhenItCannotGrowAndTheCellGoesOn) {
  const Command::Result result = Command({"prlimit", "--fsize=700000", kTandem, "run", "factory",
                                          "--report", report_, "--record", file_})
                                     .Finish();

  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("the recording " + file_ + " stops at"));
  EXPECT_EQ(Report()["sorted"], 12);
  Playback playback(file_);
  EXPECT_EQ(playback.Seek(playback.last()).Agents().size(), 3);
}

TEST_F(RecordedRun, DoesNotStartIfTheFileIsSomethingElse) {
  folder_.Write("run.db", "my thesis");
  const Command::Result result = Tandem({"run", "factory", "--record", file_});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("is not a recording"));
  EXPECT_EQ(folder_.Read("run.db"), "my thesis");
  EXPECT_THAT(Tandem({"run", "factory", "--record", report_, "--report", report_}).err,
              HasSubstr("name the same file"));
}

}  // namespace
}  // namespace tandem::testing
