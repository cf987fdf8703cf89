#include "sim/recording/playback.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "sim/recording/format.h"

namespace tandem::recording {
namespace {

namespace fs = std::filesystem;

constexpr const char* kColumns = "number, time_ns, topic, subject, o.key, span, payload, checksum";

// SQLite's integers are signed.
std::int64_t Signed(std::uint64_t number) {
  return static_cast<std::int64_t>(
      std::min<std::uint64_t>(number, std::numeric_limits<std::int64_t>::max()));
}

[[noreturn]] void ThrowDamaged(const std::string& how) {
  throw SQLite::Exception(how, SQLITE_CORRUPT);
}

// Runs `work`, and words whatever goes wrong for the user.
template <class Work>
decltype(auto) Reading(const fs::path& file, const Work& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    // Our SQL is fixed, so a plain error means that a table or a column is not as it was written.
    const int code = error.getErrorCode();
    const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    throw std::runtime_error(fmt::format("{} {}: {}", file.string(),
                                         damaged ? "is a damaged recording" : "cannot be read",
                                         error.what()));
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{} cannot be read: {}", file.string(), error.code().message()));
  }
}

void CheckReadable(const fs::path& file, const Identity& identity) {
  const auto refuse = [&](const std::string& what) {
    throw std::runtime_error(file.string() + " is " + what);
  };
  if (identity.kind == Identity::Kind::kMissing) refuse("missing: there is no such file");
  if (identity.kind == Identity::Kind::kEmpty) refuse("not a recording: it is empty");
  if (identity.kind == Identity::Kind::kForeign) refuse("not a recording");
  if (identity.kind == Identity::Kind::kNewer) refuse(DescribeNewer(identity));
  if (identity.format == 0) ThrowDamaged("it has no format version");
  if (identity.cut_short && !identity.logged) ThrowDamaged("it is truncated");
}

// The file may come from anybody, and a view in a table's place could compute for ever.
SQLite::Database ConnectWarily(const fs::path& file, std::string_view parameters,
                               const std::string& settings = "") {
  SQLite::Database database = Connect(file, parameters);
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  database.exec(settings +
                "PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;"
                "SELECT 1 FROM observations, keyframes, timeline LIMIT 0");
  return database;
}

SQLite::Database Open(const fs::path& file) {
  const Identity identity = Identify(file);
  CheckReadable(file, identity);
  // With no log it has no writer. Then it needs no locks, and cannot mistake the log of a later
  // recording of the same name for its own.
  if (!identity.logged) return ConnectWarily(file, "mode=ro&immutable=1");
  try {
    // Where it is allowed to, the last to leave folds in the log of a run that was killed.
    return ConnectWarily(file, "mode=rw");
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CANTOPEN && error.getErrorCode() != SQLITE_READONLY) throw;
  }
  // The log's index is missing and cannot be made beside it, so this keeps one in memory.
  return ConnectWarily(file, "mode=ro&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE;");
}

// From a row of `kColumns`.
Observation ReadObservation(const SQLite::Statement& row) {
  Observation observation;
  observation.set_number(row.getColumn(0).getInt64());
  observation.set_time(row.getColumn(1).getInt64());
  observation.set_topic(row.getColumn(2).getString());
  observation.set_subject(row.getColumn(3).getString());
  observation.set_key(row.getColumn(4).getString());
  observation.set_span(static_cast<Observation::Span>(row.getColumn(5).getInt()));
  observation.set_payload(row.getColumn(6).getString());
  if (Checksum(observation) != row.getColumn(7).getInt()) {
    ThrowDamaged(fmt::format("observation {} is not as it was written", observation.number()));
  }
  return observation;
}

}  // namespace

// No statement outlives a call, since one that did would keep a writer from folding in its log.
class Playback::Reader {
 public:
  explicit Reader(fs::path file) : file_(std::move(file)), database_(Open(file_)) {}

  [[nodiscard]] const fs::path& file() const { return file_; }

  [[nodiscard]] std::optional<Observation> LastUpTo(std::uint64_t number) const {
    auto row = Select(
        fmt::format("{} FROM observations o WHERE number <= ? ORDER BY number DESC", kColumns),
        Signed(number));
    if (!row.executeStep()) return std::nullopt;
    return ReadObservation(row);
  }

  [[nodiscard]] std::uint64_t last() const {
    const auto observation = LastUpTo(std::numeric_limits<std::uint64_t>::max());
    return observation ? observation->number() : 0;
  }

  [[nodiscard]] std::uint64_t NumberAt(Time time) const {
    auto row = Select("number FROM timeline WHERE time_ns <= ? ORDER BY time_ns DESC",
                      std::int64_t{time.count()});
    if (!row.executeStep()) return 0;
    const std::uint64_t number = row.getColumn(0).getInt64();
    const auto observation = LastUpTo(number);
    if (!observation || observation->number() != number || Time(observation->time()) > time) {
      ThrowDamaged("its timeline is not as it was written");
    }
    return number;
  }

  const Board& Seek(std::uint64_t number) {
    if (number == position_) return board_;
    const std::int64_t target = Signed(std::min(number, last()));
    const std::int64_t keyframe = KeyframeUpTo(target);
    const std::int64_t position = Signed(position_);
    // To load a keyframe costs about a row for each state on the board.
    if (target < position || keyframe - position > std::ssize(board_)) Load(keyframe);
    Advance(target);
    return board_;
  }

  [[nodiscard]] std::vector<Observation> History(const Query& query) const {
    if (query.key && !query.subject) throw std::invalid_argument("a key needs a subject");
    auto rows = Select(
        fmt::format("{} FROM observations o WHERE number > ? AND number <= ? AND topic = ?{}{} "
                    "ORDER BY number {}",
                    kColumns, query.subject ? " AND subject = ?" : "",
                    query.key ? " AND key = ?" : "", query.keep == Keep::kLatest ? "DESC" : "ASC"),
        Signed(query.after), Signed(query.until), query.topic);
    if (query.subject) rows.bind(4, *query.subject);
    if (query.key) rows.bind(5, *query.key);
    std::vector<Observation> history;
    while (history.size() < query.limit && rows.executeStep()) {
      history.push_back(ReadObservation(rows));
      if (history.back().topic() != query.topic) ThrowDamaged("an index is not as it was written");
    }
    if (query.keep == Keep::kLatest) std::ranges::reverse(history);
    return history;
  }

 private:
  template <class... Values>
  [[nodiscard]] SQLite::Statement Select(const std::string& what, const Values&... values) const {
    SQLite::Statement statement(database_, "SELECT " + what);
    int index = 0;
    (statement.bind(++index, values), ...);
    return statement;
  }

  [[nodiscard]] std::int64_t KeyframeUpTo(std::int64_t number) const {
    auto row = Select("number FROM keyframes WHERE number <= ? ORDER BY number DESC", number);
    return row.executeStep() ? row.getColumn(0).getInt64() : 0;
  }

  // Keyframe 0 is the empty board.
  void Load(std::int64_t keyframe) {
    Board board;
    if (keyframe != 0) {
      auto states = Select(
          fmt::format("{} FROM json_each(?) LEFT JOIN observations o ON number = value", kColumns),
          StatesOf(keyframe));
      while (states.executeStep()) board.Apply(ReadObservation(states));
    }
    board_ = std::move(board);
    position_ = keyframe;
  }

  [[nodiscard]] std::string StatesOf(std::int64_t keyframe) const {
    auto row = Select("states, checksum FROM keyframes WHERE number = ?", keyframe);
    if (row.executeStep()) {
      std::string states = row.getColumn(0).getString();
      if (Checksum(keyframe, states) == row.getColumn(1).getInt()) return states;
    }
    ThrowDamaged(fmt::format("keyframe {} is not as it was written", keyframe));
  }

  void Advance(std::int64_t target) {
    auto rows = Select(
        fmt::format("{} FROM observations o WHERE number > ? AND number <= ? ORDER BY number",
                    kColumns),
        Signed(position_), target);
    while (rows.executeStep()) {
      const Observation observation = ReadObservation(rows);
      if (observation.number() != position_ + 1) break;
      board_.Apply(observation);
      ++position_;
    }
    if (Signed(position_) != target) {
      ThrowDamaged(fmt::format("observation {} is missing", position_ + 1));
    }
  }

  fs::path file_;
  SQLite::Database database_;
  Board board_;
  std::uint64_t position_ = 0;  // The last observation that is on the board.
};

Playback::Playback(const fs::path& file)
    : reader_(Reading(file, [&] { return std::make_unique<Reader>(file); })) {}

Playback::~Playback() = default;

std::uint64_t Playback::last() const {
  return Reading(reader_->file(), [&] { return reader_->last(); });
}

Time Playback::TimeOf(std::uint64_t number) const {
  const auto observation = Reading(reader_->file(), [&] { return reader_->LastUpTo(number); });
  return Time(observation ? observation->time() : 0);
}

std::uint64_t Playback::NumberAt(Time time) const {
  return Reading(reader_->file(), [&] { return reader_->NumberAt(time); });
}

const Board& Playback::Seek(std::uint64_t number) {
  return Reading(reader_->file(), [&]() -> const Board& { return reader_->Seek(number); });
}

std::vector<Observation> Playback::History(const Query& query) const {
  return Reading(reader_->file(), [&] { return reader_->History(query); });
}

}  // namespace tandem::recording
