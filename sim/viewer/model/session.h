#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "agents/observation/control.pb.h"
#include "sim/recording/playback.h"

namespace tandem::viewer {

class LiveRun;

/// What the viewer looks at: one instant of a recording or of a live run. At the present of a live
/// run its controls steer that run. Anywhere else they only move the instant.
class Session {
 public:
  /// Starts paused, at the beginning.
  /// @throws std::runtime_error as `recording::Playback` does. So may any other member.
  explicit Session(const std::filesystem::path& recording);
  /// Starts at the present.
  explicit Session(std::unique_ptr<LiveRun> run);
  ~Session();

  /// From now on, it opens its recording again whenever that is replaced.
  void FollowFile() { written_ = std::filesystem::file_time_type::min(); }
  /// Lets `elapsed` pass on the wall clock. Returns whether there is anything new to draw.
  bool Update(Duration elapsed);

  [[nodiscard]] const Board& board() const { return *board_; }
  [[nodiscard]] const recording::Playback& playback() const { return *playback_; }
  /// The last observation that is on the board.
  [[nodiscard]] std::uint64_t position() const { return position_; }
  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] Time start() const { return start_; }
  [[nodiscard]] Time end() const { return end_; }

  /// Whether there is a run that still takes commands.
  [[nodiscard]] bool is_live() const;
  /// Whether it also shows that run's present.
  [[nodiscard]] bool is_steering() const { return is_live() && following_; }
  /// Of the live run, or an empty one.
  [[nodiscard]] const observed::RunStatus& status() const;
  /// Why no more of a live run can be shown. Empty while all is well.
  [[nodiscard]] std::string fault() const;
  /// Does nothing unless it is live. An edit brings it back to the present.
  void Send(const observed::Command& command);
  /// Adds or removes the breakpoint with that text.
  void SetBreakpoint(const std::string& text, bool wanted);

  [[nodiscard]] bool playing() const;
  void SetPlaying(bool playing);
  /// Simulated seconds a wall second.
  [[nodiscard]] double speed() const;
  void SetSpeed(double speed);

  /// Goes on to the agent's next event or step, and pauses. A recording has the steps at which the
  /// agent came to rest, not those in between.
  void Step(observed::Stride::Kind kind, const std::string& agent);
  void StepBack(observed::Stride::Kind kind, const std::string& agent);
  /// Each of these two pauses the picture, and leaves a live run going.
  void Seek(Time time);
  void SeekTo(std::uint64_t number);
  void SeekEnd();

 private:
  bool Reopen();
  void Measure();
  void Show(std::uint64_t number, Time time);

  std::unique_ptr<LiveRun> run_;
  std::unique_ptr<recording::Playback> file_;
  recording::Playback* playback_;
  std::filesystem::path path_;
  std::optional<std::filesystem::file_time_type> written_;  // If it is to be opened again.
  const Board* board_ = nullptr;
  std::uint64_t position_ = 0;
  std::uint64_t last_ = 0;
  Time now_{};
  Time start_{};
  Time end_{};
  bool following_ = false;  // Whether it stays at the end as that moves on.
  bool replaying_ = false;
  double replay_speed_ = 1;
};

}  // namespace tandem::viewer
