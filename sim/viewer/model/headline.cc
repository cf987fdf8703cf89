#include "sim/viewer/model/headline.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "agents/robot/cell/scene.pb.h"

namespace tandem::viewer {
namespace {

using Kind = Headline::Kind;
using observed::RunStatus;

// A summary has the details of a stall on lines that are indented.
std::string Gist(const std::string& summary) {
  std::string gist;
  for (std::size_t from = 0; from < summary.size();) {
    const std::size_t to = std::min(summary.find('\n', from), summary.size());
    if (summary[from] != ' ') gist += (gist.empty() ? "" : " ") + summary.substr(from, to - from);
    from = to + 1;
  }
  return gist;
}

std::string WithCause(const std::string& text, const Board& board) {
  const Diagnosis diagnosis = Diagnose(board);
  return diagnosis.verdicts.empty() ? text : text + ' ' + diagnosis.verdicts.front().text;
}

}  // namespace

Headline HeadlineOf(const Session& session) {
  const Board& board = session.board();
  const RunStatus& status = session.status();
  if (std::string fault = session.fault(); !fault.empty()) return {Kind::kFault, std::move(fault)};
  if (session.is_steering() && status.has_halt()) {
    return {Kind::kStopped, "Stopped: " + Describe(status.halt())};
  }
  if (const auto ending = board.Find<observed::Ending>()) {
    return {Kind::kEnded, "The run is over. " + Gist((*ending)->summary())};
  }
  if (session.is_steering() && status.phase() == RunStatus::QUIET) {
    return {Kind::kStalled, WithCause("Nothing more will happen unless you act.", board)};
  }
  if (const auto score = board.Find<observed::Score>(); score && (*score)->stalled()) {
    return {Kind::kStalled, WithCause("No piece has moved for a long time.", board)};
  }
  if (session.is_steering()) return {Kind::kCalm, session.playing() ? "Running." : "Paused."};
  if (session.is_live()) return {Kind::kCalm, "Looking back. Press Live to return to the run."};
  if (session.now() == session.end()) {
    return {Kind::kEnded,
            "No more is known: the run was cut off here, or is still being recorded."};
  }
  return {Kind::kCalm, session.playing() ? "Replaying." : "Replay, paused."};
}

std::string TitleOf(const Board& board) {
  const auto run = board.Find<observed::Run>();
  return run ? fmt::format("{}, seed {}", (*run)->name(), (*run)->seed()) : "";
}

}  // namespace tandem::viewer
