#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <sys/types.h>

#include "agents/robot/drivers/channel.h"
#include "arms/franka/settings.h"

namespace tandem::robot {

/// @throws std::invalid_argument if `FindBadSetting` objects.
/// @throws std::runtime_error, saying what to install, if `program` is not there.
void RequireDriver(const std::filesystem::path& program, const arms::franka::Settings& settings);

/// A driver's running program, whose standard input and output are the other end of `channel()`.
class DriverProgram {
 public:
  /// The program is sent SIGTERM when the calling thread ends. SIGKILL would give it no time to
  /// brake.
  /// @throws std::system_error if no process can be made.
  explicit DriverProgram(const std::filesystem::path& program);
  /// Kills it if it still runs.
  ~DriverProgram() { Kill(); }
  DriverProgram(const DriverProgram&) = delete;
  DriverProgram& operator=(const DriverProgram&) = delete;

  [[nodiscard]] Channel& channel() { return *channel_; }

  /// Makes sure that it has ended, and says how: "the driver's program exited with status 1".
  std::string Kill();

 private:
  std::optional<Channel> channel_;
  pid_t pid_ = -1;
  int status_ = 0;
};

}  // namespace tandem::robot
