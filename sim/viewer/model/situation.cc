#include "sim/viewer/model/situation.h"

#include <cmath>

#include <fmt/format.h>

#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "agents/robot/cell/scene.pb.h"
#include "sim/viewer/model/text.h"

namespace tandem::viewer {

Situation SituationOf(const Session& session) {
  const bool paused = session.status().phase() == observed::RunStatus::PAUSED;
  if (session.mode() == Session::Mode::kReplay) {
    return {"Replay", session.outlived_run() ? "The run has ended." : ""};
  }
  if (session.mode() == Session::Mode::kLookingBack) {
    return {"Looking back",
            fmt::format("The run {} at {}.", paused ? "is paused" : "goes on, and is",
                        Describe(session.end()))};
  }
  if (session.halt() != nullptr) return {"Stopped", Describe(*session.halt()), true};
  if (paused) return {"Paused", "", true};
  if (session.status().phase() == observed::RunStatus::QUIET) {
    return {"Quiet", "Nothing more will happen unless you do something.", true};
  }
  return {"Live"};
}

std::optional<Notice> NoticeOf(const Session& session) {
  const Board& board = session.board();
  const auto score = board.Find<observed::Score>();
  const auto ending = board.Find<observed::Ending>();
  if (score && (*score)->stalled()) {
    const Diagnosis diagnosis = Diagnose(board);
    return Notice{Notice::Kind::kStalled,
                  ending ? "The run ended with work left" : "No piece is moving",
                  diagnosis.verdicts.empty() ? "No agent waits for another."
                                             : diagnosis.verdicts.front().text};
  }
  if (ending) return Notice{Notice::Kind::kEnded, "The run has ended", (*ending)->summary()};
  return std::nullopt;
}

std::string DescribeScore(const Board& board) {
  const auto found = board.Find<observed::Score>();
  if (!found) return "";
  const observed::Score& score = found->payload;
  std::string text = fmt::format("{} of {} sorted", score.sorted(), score.goal());
  if (score.missorted() > 0) text += fmt::format(", {} missorted", score.missorted());
  if (score.lost() > 0) text += fmt::format(", {} lost", score.lost());
  if (score.collisions() > 0) text += ", " + Count(score.collisions(), "collision");
  if (score.zone_violations() > 0) text += ", " + Count(score.zone_violations(), "zone violation");
  return text;
}

std::string DescribeSpeed(double speed) {
  return std::isinf(speed) ? "Max" : fmt::format("{:g}×", speed);
}

}  // namespace tandem::viewer
