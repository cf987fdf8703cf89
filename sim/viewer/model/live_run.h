#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "agents/platform/observer_link.h"
#include "sim/recording/playback.h"
#include "sim/recording/recorder.h"

namespace tandem::viewer {

/// A run that the viewer is attached to. What it is told goes into a private recording, so the past
/// of a live run is read exactly as a replay is.
class LiveRun {
 public:
  /// A peek takes one instant, and leaves a run that is stopped as it is.
  enum class Manner : bool { kAttach, kPeek };

  /// Blocks until the run has answered.
  /// @throws std::runtime_error if it ends first.
  LiveRun(ObserverLink link, Manner manner);
  /// Leaves the run, which goes on if nobody else is attached.
  ~LiveRun();

  /// Takes in the bulletins that have come. Returns whether they held anything new.
  bool Catch();
  void Send(const observed::Command& command);

  [[nodiscard]] recording::Playback& playback() { return *playback_; }
  [[nodiscard]] const observed::RunStatus& status() const { return status_; }
  [[nodiscard]] bool ended() const { return status_.phase() == observed::RunStatus::ENDED; }
  [[nodiscard]] Time attached_at() const { return attached_at_; }
  /// Why no more can be shown. Empty while all is well.
  [[nodiscard]] std::string fault() const { return recorder_->fault(); }

 private:
  bool Take(const observed::Bulletin& bulletin);

  ObserverLink link_;
  std::unique_ptr<recording::Recorder> recorder_;
  std::unique_ptr<recording::Playback> playback_;
  Board board_;
  observed::RunStatus status_;
  Time attached_at_{};
  std::chrono::steady_clock::time_point heard_at_;
};

/// What turns `board` into the whole board that a run has sent, after updates were lost.
[[nodiscard]] std::vector<Observation> Difference(const Board& board,
                                                  const observed::Bulletin& whole);

}  // namespace tandem::viewer
