#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agents/runtime/time.h"
#include "common/exit_status.h"

namespace tandem::launcher {

struct RunOptions {
  std::uint64_t seed = 1;
  std::optional<double> speed;  ///< Simulated seconds a wall second; infinity for no pacing.
  Time time_limit = kNever;
  bool explain = false;
  std::vector<std::string> libraries;  ///< Of the user's C++, for a program or a test.
  std::vector<std::pair<std::string, std::string>> settings;  ///< For a project, from `--set`.
  /// For a program: whether to keep real time and today's date, unless there is a `speed`.
  bool keeps_wall_time = false;

  bool keeps_real_time = false;  ///< For a real device or a gateway. If so, `speed` is 1.
  bool has_real_arm = false;

  std::string listen;  ///< Where other machines may reach the run, or empty.
  std::string keys;    ///< The folder of the keys that they may use.

  bool window = false;
  bool stay = false;  ///< Whether the window outlasts the run, even away from a terminal.
  bool paused = false;
  std::vector<std::string> breakpoints;
  std::string recording;  ///< A file to write, or empty.

  [[nodiscard]] bool ExpectsAViewer() const {
    return window || paused || !breakpoints.empty() || !listen.empty();
  }
  [[nodiscard]] bool AsksToBeWatched() const { return ExpectsAViewer() || !recording.empty(); }
};

}  // namespace tandem::launcher
