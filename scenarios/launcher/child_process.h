#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <signal.h>
#include <sys/types.h>

namespace tandem::launcher {

/// A process that cannot outlive this one, even if this one is killed.
class ChildProcess {
 public:
  /// Starts `program`. It ignores Ctrl-C, so that the launcher can stop everything in order.
  /// @throws std::system_error if the program cannot be run.
  /// @param log If there is one, it takes the program's standard error, and its output is dropped.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               const std::filesystem::path& log = {});
  /// Kills it if it still runs.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  [[nodiscard]] pid_t pid() const { return pid_; }

  /// Whether it has ended. Never blocks.
  bool HasEnded();
  /// Returns once it has ended.
  void Kill();
  /// Whether one that has been silent is stuck, as opposed to starved of time or held by a
  /// debugger.
  /// @param has_heart Whether it has a thread that would have spoken by now, had it only slept.
  [[nodiscard]] bool IsFrozen(bool has_heart) const;
  /// Of one that has ended.
  [[nodiscard]] bool succeeded() const { return status_ == 0; }
  /// Ends the sentence "It ...", as in "was killed by signal 11 (Segmentation fault)".
  [[nodiscard]] std::string DescribeEnd() const;

 private:
  pid_t pid_;
  std::optional<int> status_;
};

/// While it lives, a request to stop or the end of a child makes a file descriptor readable, and
/// does nothing else. Make it before any thread, so that none of them takes those signals.
class SignalWatch {
 public:
  SignalWatch();
  ~SignalWatch();
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Waits for signals, and takes all that have come. Returns whether any had.
  bool Take(std::chrono::milliseconds patience);
  /// The signal that asked this process to stop, if one has been taken.
  [[nodiscard]] std::optional<int> stop_signal() const { return stop_signal_; }

 private:
  sigset_t previous_mask_{};
  int descriptor_;
  std::optional<int> stop_signal_;
};

}  // namespace tandem::launcher
