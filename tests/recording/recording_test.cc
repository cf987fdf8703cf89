#include <fstream>

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "agents/observation/publisher.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/runtime/random.h"
#include "sim/recording/playback.h"
#include "sim/recording/recorder.h"
#include "tests/support/scratch_folder.h"

namespace tandem::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using recording::Playback;
using recording::Recorder;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Beliefs that come, change and go, and lines between them, one each millisecond.
std::vector<Observation> RandomRun(std::size_t count) {
  Random random(3, "observations");
  Publisher publisher;
  publisher.set_watched(true);
  std::vector<Observation> run;
  std::uint64_t number = 0;
  while (run.size() < count) {
    publisher.set_time(1ms * static_cast<int>(run.size()));
    const std::string agent = random.Index(2) == 0 ? "ann" : "bo";
    const std::string key = std::to_string(random.Index(40));
    observed::Belief belief;
    belief.set_text(std::to_string(run.size()));
    switch (random.Index(3)) {
      case 0: publisher.Set(agent, key, belief); break;
      case 1: publisher.Unset(agent, key, belief); break;
      default: publisher.Tell(agent, observed::Line());
    }
    for (const Observation& observation : publisher.Take())
      run.emplace_back(observation).set_number(++number);
  }
  return run;
}

std::vector<std::string> Contents(const Board& board) {
  std::vector<std::string> contents;
  for (const Observation* state : board.States()) contents.push_back(state->SerializeAsString());
  return contents;
}

class Recording : public ::testing::Test {
 protected:
  void Record(const std::vector<Observation>& run) const {
    Recorder recorder(file_);
    ASSERT_TRUE(recorder.Append(run) && recorder.Close());
  }
  void Tamper(const std::string& sql) const {
    SQLite::Database(file_, SQLite::OPEN_READWRITE).exec(sql);
  }

  void ExpectUnreadable(const std::string& message) const {
    EXPECT_THAT([&] { Playback(file_).Seek(50); },
                ThrowsMessage<std::runtime_error>(AllOf(HasSubstr(file_), HasSubstr(message))));
  }
  void ExpectKept(const std::string& message) const {
    const std::string before = folder_.Read(kName);
    EXPECT_THAT([&] { Recorder{file_}; }, ThrowsMessage<std::runtime_error>(HasSubstr(message)));
    EXPECT_EQ(folder_.Read(kName), before);
  }

  static constexpr const char* kName = "a run? 100% #1.db";
  ScratchFolder folder_;
  std::string file_ = folder_ / kName;
};

TEST_F(Recording, ASeekInEitherDirectionGivesTheBoardAsItWas) {
  const std::vector<Observation> run = RandomRun(7000);
  Record(run);
  Playback playback(file_);
  ASSERT_EQ(playback.last(), run.size());

  Random random(5, "seeks");
  for (int i = 0; i < 60; ++i) {
    const std::size_t number = random.Index(run.size() + 1);
    Board expected;
    for (const Observation& observation : std::span(run).first(number)) expected.Apply(observation);
    ASSERT_EQ(Contents(playback.Seek(number)), Contents(expected)) << number;
  }
  EXPECT_EQ(playback.NumberAt(1234500us), 1235);
  EXPECT_EQ(playback.TimeOf(1235), 1234ms);
}

TEST_F(Recording, HistoryKeepsTheLatestOrTheEarliestOfOneSubject) {
  const std::vector<Observation> run = RandomRun(300);
  Record(run);
  std::vector<std::uint64_t> expected;
  for (const Observation& observation : std::span(run).subspan(100, 100)) {
    if (observation.topic() == "Line" && observation.subject() == "bo")
      expected.push_back(observation.number());
  }

  Playback::Query query{.topic = "Line", .subject = "bo", .after = 100, .until = 200, .limit = 2};
  EXPECT_EQ(Playback(file_).History(query).at(1).number(), expected.back());
  query.keep = Playback::Keep::kEarliest;
  EXPECT_EQ(Playback(file_).History(query).at(1).number(), expected[1]);
}

TEST_F(Recording, CanBeReadWhileItGrowsAndEndsAsOneFile) {
  const std::vector<Observation> run = RandomRun(20);
  {
    Recorder recorder(file_);
    const Playback playback(file_);
    ASSERT_TRUE(recorder.Append(std::span(run).first(5)) && recorder.Flush());
    EXPECT_EQ(playback.last(), 5);
    EXPECT_THAT([&] { Recorder{file_}; },
                ThrowsMessage<std::runtime_error>(HasSubstr("another run is still writing it")));
    ASSERT_TRUE(recorder.Append(std::span(run).subspan(5)) && recorder.Close());
    EXPECT_EQ(playback.last(), 20);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
  EXPECT_EQ(Playback(file_).last(), 20);
}

TEST_F(Recording, UsersTextStaysText) {
  const std::string text = std::string("'); DROP TABLE output; -- \xFF größe") + '\0' + "end";
  Publisher publisher;
  publisher.set_watched(true);
  observed::Line line;
  line.set_text(text);
  publisher.Tell(text, line);
  Record(publisher.Take());

  EXPECT_EQ(
      Observed<observed::Line>(Playback(file_).History({.topic = "Line", .subject = text}).at(0))
          ->text(),
      text);
  EXPECT_EQ(SQLite::Database(file_).execAndGet("SELECT text FROM output").getString(), text);
}

TEST_F(Recording, ReplacesAnOlderRecording) {
  Record(RandomRun(30));
  Record(RandomRun(10));
  EXPECT_EQ(Playback(file_).last(), 10);
}

TEST_F(Recording, AFileThatIsNotOneIsCalledThatAndIsNeverOverwritten) {
  ExpectUnreadable("no such file");
  folder_.Write(kName, "my thesis");
  ExpectUnreadable("is not a recording");
  ExpectKept("is not a recording");

  fs::remove(file_);
  SQLite::Database(file_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE observations (star)");
  ExpectUnreadable("is not a recording");
  ExpectKept("is not a recording");
}

TEST_F(Recording, OneOfANewerFormatIsCalledThatAndIsNeverOverwritten) {
  Record(RandomRun(10));
  Tamper("PRAGMA user_version = 2");
  ExpectUnreadable("a newer format (2;");
  ExpectKept("a newer format (2;");
}

TEST_F(Recording, DamageIsReportedRatherThanShown) {
  for (const char* damage : {"UPDATE observations SET subject = 'cy' WHERE number = 7",
                             "DELETE FROM observations WHERE number = 7", "DROP TABLE keyframes"}) {
    Record(RandomRun(100));
    Tamper(damage);
    ExpectUnreadable("is a damaged recording");
  }
  Record(RandomRun(100));
  fs::resize_file(file_, fs::file_size(file_) / 2);
  ExpectUnreadable("it is truncated");
}

// The file was written by the first release of this format, and must never be written again.
TEST(StoredRecording, OfFormatOneOpensWhole) {
  Playback playback(TANDEM_SOURCE_DIR "/tests/compatibility/0.1/stored/recording.db");
  const Board& board = playback.Seek(playback.last());

  EXPECT_EQ((*board.Find<observed::Run>())->name(), "factory");
  EXPECT_EQ((*board.Find<observed::Score>())->sorted(), 1);
  EXPECT_THAT(board.Agents(), ::testing::ElementsAre("arm1", "arm2", "arm3"));
  EXPECT_THAT((*board.Find<observed::Belief>("arm2", "route(feeder,exchange)"))->sources(),
              ::testing::ElementsAre("self"));
  EXPECT_EQ(
      Observed<observed::Message>(playback.History({.topic = "Message"}).at(0))->performative(),
      "achieve");
}

}  // namespace
}  // namespace tandem::testing
