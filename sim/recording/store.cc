#include "sim/recording/store.h"

#include <algorithm>
#include <vector>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include "sim/recording/format.h"

namespace tandem::recording {
namespace {

// A seek reads at most this many rows after its keyframe. A larger board waits for as many
// observations as it has states, so that keyframes stay a small part of the file.
constexpr std::int64_t kKeyframeInterval = 2000;

// Long enough for any of the viewer's queries to end.
constexpr int kClosingPatienceMs = 1000;

SQLite::Database OpenForWriting(const std::filesystem::path& file) {
  SQLite::Database database = Connect(file, "mode=rw");
  // What the kernel has been given outlives a kill, so no commit waits for the disk.
  database.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0");
  return database;
}

template <class... Values>
void Execute(SQLite::Statement& statement, const Values&... values) {
  statement.reset();
  int index = 0;
  (statement.bind(++index, values), ...);
  statement.exec();
}

}  // namespace

Store::Store(const std::filesystem::path& file)
    : destination_(file),
      database_(OpenForWriting(destination_.path())),
      insert_(database_, "INSERT INTO observations VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
      mark_time_(database_, "INSERT OR REPLACE INTO timeline VALUES (?, ?)"),
      readable_tables_(database_) {}

void Store::Write(std::span<Observation> observations) {
  SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
  for (std::size_t i = 0; i < observations.size(); ++i) {
    Observation& observation = observations[i];
    observation.set_number(++last_);
    Insert(observation);
    readable_tables_.Add(observation);
    if (i + 1 == observations.size() || observations[i + 1].time() != observation.time()) {
      MarkTime(observation);
    }
    board_.Apply(observation);
    if (last_ - last_keyframe_ >= std::max(kKeyframeInterval, std::ssize(board_))) InsertKeyframe();
  }
  ReserveRoom();
  transaction.commit();
}

bool Store::Fold() {
  int logged = 0;
  int folded = 0;
  const int result = sqlite3_wal_checkpoint_v2(database_.getHandle(), "main",
                                               SQLITE_CHECKPOINT_PASSIVE, &logged, &folded);
  if (result == SQLITE_BUSY) return false;
  database_.check(result);
  return folded == logged;
}

void Store::Close() {
  database_.exec("PRAGMA synchronous = NORMAL");
  // Out of WAL mode, any program can read the file from a folder that it may not write to.
  database_.setBusyTimeout(0);
  const int result = database_.tryExec("PRAGMA journal_mode = MEMORY");
  if (result != SQLITE_BUSY) return database_.check(result);

  // A reader has it open. Nothing more will be written, so an empty log is of no use to it. If it
  // is in the middle of a long query the log must stay, and it folds that in as it leaves.
  database_.setBusyTimeout(kClosingPatienceMs);
  if (sqlite3_wal_checkpoint_v2(database_.getHandle(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr,
                                nullptr) == SQLITE_OK) {
    destination_.RemoveLog();
  }
}

void Store::Insert(const Observation& observation) {
  const std::string& payload = observation.payload();
  insert_.reset();
  insert_.bind(1, last_);
  insert_.bind(2, observation.time());
  insert_.bindNoCopy(3, observation.topic());
  insert_.bindNoCopy(4, observation.subject());
  insert_.bindNoCopy(5, observation.key());
  insert_.bind(6, static_cast<int>(observation.span()));
  insert_.bindNoCopy(7, payload.data(), static_cast<int>(payload.size()));
  insert_.bind(8, Checksum(observation));
  insert_.exec();
}

// Processes' clocks differ a little within a round, so time may step back. This observation is then
// the last that is not after any of those later times, and their marks must go.
void Store::MarkTime(const Observation& observation) {
  if (observation.time() < marked_time_) {
    SQLite::Statement forget(database_, "DELETE FROM timeline WHERE time_ns > ?");
    Execute(forget, observation.time());
  }
  Execute(mark_time_, observation.time(), last_);
  marked_time_ = observation.time();
}

void Store::InsertKeyframe() {
  std::vector<std::uint64_t> numbers;
  for (const Observation* state : board_.States()) numbers.push_back(state->number());
  const std::string states = fmt::format("[{}]", fmt::join(numbers, ","));
  SQLite::Statement insert(database_, "INSERT INTO keyframes VALUES (?, ?, ?)");
  Execute(insert, last_, states, Checksum(last_, states));
  last_keyframe_ = last_;
}

// A disk that filled up in the middle of a fold would leave a file that is torn without its log. So
// the file grows before the commit, while that can still be called off.
void Store::ReserveRoom() {
  int page_size = database_.execAndGet("PRAGMA page_size").getInt();
  sqlite3_int64 size = database_.execAndGet("PRAGMA page_count").getInt64() * page_size;
  // SQLite ignores the hint unless it has a chunk size.
  sqlite3_file_control(database_.getHandle(), "main", SQLITE_FCNTL_CHUNK_SIZE, &page_size);
  if (sqlite3_file_control(database_.getHandle(), "main", SQLITE_FCNTL_SIZE_HINT, &size) !=
      SQLITE_OK) {
    throw SQLite::Exception("the file cannot grow", SQLITE_FULL);
  }
}

}  // namespace tandem::recording
