#pragma once

#include <functional>
#include <string>
#include <vector>

#include "agents/observation/board.h"
#include "agents/platform/observer_link.h"
#include "tests/support/command.h"

namespace tandem::testing {

/// Blocks until the `tandem run` with that process id listens for observers.
void AwaitRun(const Command& run);

/// A real `tandem run`, paused at its start, with the test as its observer.
class WatchedRun {
 public:
  /// @param arguments What follows `tandem run`.
  explicit WatchedRun(std::vector<std::string> arguments);

  [[nodiscard]] std::string pid() const { return std::to_string(command_.pid()); }

  /// Returns once the run has obeyed, and all that came of it at once has been read.
  void Send(const observed::Command& command);
  void Break(const std::string& where);
  /// Each of these lets the run go on until it stops again. Empty if it ends instead.
  std::string Continue();
  std::string Step(observed::Stride::Kind kind, const std::string& agent);
  /// Each of these gives the text of the answer.
  std::string Type(const std::string& agent, const std::string& line);
  std::string Reload(const std::string& agent);
  std::string EditWorld(const std::string& packed);
  /// Leaves, which lets the run go on to its end.
  Command::Result Finish();

  /// Every observation of one topic so far.
  template <class Payload>
  [[nodiscard]] std::vector<Observed<Payload>> History() const {
    std::vector<Observed<Payload>> history;
    for (const Observation& observation : history_) {
      if (observation.topic() == TopicOf<Payload>()) history.emplace_back(observation);
    }
    return history;
  }

  Board board;
  observed::RunStatus status;

 private:
  [[nodiscard]] bool ended() const { return status.phase() == observed::RunStatus::ENDED; }
  bool ReadBulletin();
  std::string GoOn(const observed::Command& command);
  std::string AnswerTo(const observed::Command& command);

  Command command_;
  std::optional<ObserverLink> link_;
  std::vector<Observation> history_;
};

}  // namespace tandem::testing
