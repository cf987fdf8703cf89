#include "sim/recording/readable_tables.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/observation/wording.h"
#include "agents/robot/cell/scene.pb.h"

namespace tandem::recording {

/// The row of one observation, whose number and time are its first two columns.
class ReadableTables::Row {
 public:
  Row(SQLite::Statement& insert, const Observation& observation) : insert_(insert) {
    insert_.reset();
    Bind(static_cast<std::int64_t>(observation.number()));
    Bind(ToSeconds(Time(observation.time())));
  }

  template <class... Values>
  void Insert(const Values&... values) {
    (Bind(values), ...);
    insert_.exec();
  }

 private:
  template <class Value>
  void Bind(const Value& value) {
    insert_.bind(++column_, value);
  }
  template <class Value>
  void Bind(const std::optional<Value>& value) {
    value ? Bind(*value) : insert_.bind(++column_);
  }
  // Two columns: the file and the line.
  void Bind(const observed::Site& site) {
    Bind(site.line() > 0 ? std::optional(site.file()) : std::nullopt);
    Bind(site.line() > 0 ? std::optional(site.line()) : std::nullopt);
  }

  SQLite::Statement& insert_;
  int column_ = 0;
};

namespace {

using Row = ReadableTables::Row;

std::optional<std::string> NullIfEmpty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

template <class Texts>
std::string Join(const Texts& texts, std::string_view separator) {
  return fmt::format("{}", fmt::join(texts, separator));
}

std::optional<double> At(const google::protobuf::RepeatedField<double>& values, int index) {
  return index < values.size() ? std::optional(values[index]) : std::nullopt;
}

void Add(const Observed<observed::Run>& run, Row& row) {
  if (run.ended) return;
  row.Insert(run->name(), std::to_string(run->seed()), run->version(),
             Join(run->overrides(), "\n"));
}

// In these four, a row with no name says that the thing with that `id` has gone.
void Add(const Observed<observed::Artifact>& artifact, Row& row) {
  row.Insert(artifact.key, NullIfEmpty(artifact->name()), artifact->workspace(), artifact->kind(),
             Join(artifact->properties(), "\n"));
}

template <class Posts>
std::string PlayersIn(const Posts& posts) {
  std::vector<std::string> lines;
  for (const observed::Post& post : posts) lines.push_back(Describe(post));
  return Join(lines, "\n");
}

void Add(const Observed<observed::Group>& group, Row& row) {
  row.Insert(group.key, NullIfEmpty(group->name()), group->type(), int{group->well_formed()},
             PlayersIn(group->roles()));
}

void Add(const Observed<observed::Scheme>& scheme, Row& row) {
  std::vector<std::string> goals;
  for (const auto& goal : scheme->goals()) goals.push_back(goal.name() + ": " + Describe(goal));
  row.Insert(scheme.key, NullIfEmpty(scheme->name()), scheme->type(), int{scheme->well_formed()},
             PlayersIn(scheme->missions()), Join(goals, "\n"));
}

void Add(const Observed<observed::Obligation>& obligation, Row& row) {
  const double deadline = ToSeconds(Time(obligation->deadline()));
  row.Insert(obligation.key, NullIfEmpty(obligation->agent()), obligation->aim(),
             obligation->has_deadline() ? std::optional(deadline) : std::nullopt);
}

void Add(const Observed<observed::Ending>& ending, Row& row) {
  if (!ending.ended) row.Insert(ending->summary());
}

void Add(const Observed<observed::File>& file, Row& row) {
  if (!file.ended) row.Insert(file.key, file->text());
}

void Add(const Observed<observed::Message>& message, Row& row) {
  std::vector<std::string> parameters;
  for (const auto& parameter : message->parameters()) {
    parameters.push_back(parameter.name() + ": " + parameter.value());
  }
  row.Insert(message->sender(), message->receiver(), message->performative(), message->content(),
             Join(parameters, "\n"));
}

void Add(const Observed<observed::Presence>& presence, Row& row) {
  row.Insert(presence.subject, !presence.ended && presence->available(), presence->status());
}

void Add(const Observed<observed::Claim>& claim, Row& row) {
  row.Insert(claim.subject, NullIfEmpty(claim->holder()), claim->releasing(),
             Join(claim->queue(), ", "));
}

void Add(const Observed<observed::Belief>& belief, Row& row) {
  row.Insert(belief.subject, belief.key, !belief.ended, NullIfEmpty(belief->text()),
             Join(belief->sources(), ", "), NullIfEmpty(belief->writer()), belief->site());
}

void Add(const Observed<observed::Event>& event, Row& row) {
  const auto& attempts = event->attempts();
  const auto found =
      std::ranges::find(attempts, observed::Attempt::CHOSEN, &observed::Attempt::verdict);
  const auto& chosen = found == attempts.end() ? observed::Attempt::default_instance() : *found;
  row.Insert(event.subject, event->trigger(), NullIfEmpty(chosen.head()), chosen.site());
}

void Add(const Observed<observed::Failure>& failure, Row& row) {
  if (failure.ended) return;
  row.Insert(failure.subject, failure->goal(), failure->error(), failure->message(),
             failure->step(), failure->site());
}

void Add(const Observed<observed::Line>& line, Row& row) {
  row.Insert(line.subject, line->text(), line->diagnostic());
}

void Add(const Observed<observed::ArmPose>& pose, Row& row) {
  if (pose.ended) return;
  row.Insert(pose.subject, fmt::format("[{:.5f}]", fmt::join(pose->q(), ",")), pose->holding());
}

void Add(const Observed<observed::Piece>& piece, Row& row) {
  if (!piece.ended) row.Insert(piece->id(), piece->shape());
}

void Add(const Observed<observed::PiecePose>& pose, Row& row) {
  if (pose.ended) return;
  const auto& p_WP = pose->p_wp();
  const auto& R_WP = pose->r_wp();
  row.Insert(pose.key, At(p_WP, 0), At(p_WP, 1), At(p_WP, 2), At(R_WP, 0), At(R_WP, 1), At(R_WP, 2),
             At(R_WP, 3), pose->held());
}

void Add(const Observed<observed::Score>& score, Row& row) {
  if (score.ended) return;
  row.Insert(score->to_sort(), score->fed(), score->sorted(), score->missorted(), score->lost(),
             score->excused(), score->collisions(), score->zone_violations(), score->stalled());
}

struct Definition {
  std::string topic;
  std::string_view name;
  std::string_view columns;  // After `number` and `time`.
  void (*add)(const Observation&, Row&);
};

template <class Payload>
Definition Define(std::string_view name, std::string_view columns) {
  return {TopicOf<Payload>(), name, columns, [](const Observation& observation, Row& row) {
            Add(Observed<Payload>(observation), row);
          }};
}

std::vector<Definition> Definitions() {
  return {
      // A seed may be too large for an INTEGER.
      Define<observed::Run>("run", "name TEXT, seed TEXT, version TEXT, overrides TEXT"),
      Define<observed::Ending>("ending", "summary TEXT"),
      Define<observed::File>("files", "path TEXT, text TEXT"),
      Define<observed::Message>(
          "messages",
          "sender TEXT, receiver TEXT, performative TEXT, content TEXT, parameters TEXT"),
      Define<observed::Presence>("presence", "name TEXT, available INTEGER, status TEXT"),
      Define<observed::Claim>("claims", "zone TEXT, holder TEXT, releasing INTEGER, queue TEXT"),
      Define<observed::Belief>("beliefs",
                               "agent TEXT, belief TEXT, held INTEGER, text TEXT, sources TEXT, "
                               "writer TEXT, file TEXT, line INTEGER"),
      Define<observed::Event>("events",
                              "agent TEXT, event TEXT, plan TEXT, file TEXT, line INTEGER"),
      Define<observed::Failure>(
          "failures",
          "agent TEXT, goal TEXT, error TEXT, message TEXT, step TEXT, file TEXT, line INTEGER"),
      Define<observed::Line>("output", "agent TEXT, text TEXT, diagnostic INTEGER"),
      Define<observed::Artifact>("artifacts",
                                 "id TEXT, name TEXT, workspace TEXT, class TEXT, properties TEXT"),
      Define<observed::Group>("group_boards",
                              "id TEXT, name TEXT, type TEXT, well_formed INTEGER, players TEXT"),
      Define<observed::Scheme>(
          "scheme_boards",
          "id TEXT, name TEXT, type TEXT, well_formed INTEGER, players TEXT, goals TEXT"),
      Define<observed::Obligation>("obligations", "id TEXT, agent TEXT, aim TEXT, deadline REAL"),
      Define<observed::ArmPose>("arm_poses", "arm TEXT, q TEXT, holding INTEGER"),
      Define<observed::Piece>("pieces", "piece INTEGER, shape TEXT"),
      Define<observed::PiecePose>("piece_poses",
                                  "piece INTEGER, x REAL, y REAL, z REAL, qx REAL, qy REAL, "
                                  "qz REAL, qw REAL, held INTEGER"),
      Define<observed::Score>("scores",
                              "to_sort INTEGER, fed INTEGER, sorted INTEGER, missorted INTEGER, "
                              "lost INTEGER, excused INTEGER, collisions INTEGER, "
                              "zone_violations INTEGER, stalled INTEGER"),
  };
}

}  // namespace

void ReadableTables::Create(SQLite::Database& database) {
  for (const Definition& table : Definitions()) {
    database.exec(fmt::format("CREATE TABLE {} (number INTEGER PRIMARY KEY, time REAL, {})",
                              table.name, table.columns));
  }
}

ReadableTables::ReadableTables(const SQLite::Database& database) {
  for (const Definition& table : Definitions()) {
    const std::vector<char> marks(3 + std::ranges::count(table.columns, ','), '?');
    const std::string insert =
        fmt::format("INSERT INTO {} VALUES ({})", table.name, Join(marks, ", "));
    by_topic_.emplace(table.topic, Table{SQLite::Statement(database, insert), table.add});
  }
}

void ReadableTables::Add(const Observation& observation) {
  const auto found = by_topic_.find(observation.topic());
  if (found == by_topic_.end()) return;
  Row row(found->second.insert, observation);
  found->second.add(observation, row);
}

}  // namespace tandem::recording
