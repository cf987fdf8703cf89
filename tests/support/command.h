#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/scratch_folder.h"

namespace tandem::testing {

inline constexpr const char* kTandem = TANDEM_BUILD_DIR "/bin/tandem";

[[nodiscard]] inline bool HasFrankaDriver() {
  return std::filesystem::exists(TANDEM_BUILD_DIR "/libexec/tandem/tandem-franka");
}

/// A program run as a user would run it, in a process group of its own.
class Command {
 public:
  struct Result {
    int status;  ///< As a shell gives it: 128 plus the signal, if one killed it.
    std::string out;
    std::string err;
  };

  /// @param words The program, then its arguments.
  explicit Command(std::vector<std::string> words);
  ~Command();
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  [[nodiscard]] pid_t pid() const { return pid_; }
  /// Blocks until it has written a line to standard output, or has closed that. Gives the line.
  std::string AwaitLine();
  /// Blocks until it has written `text` to standard error that many times.
  void AwaitError(const std::string& text, int times = 1) const;
  /// Its standard input is what is typed here, and ends at `Finish`.
  void Type(const std::string& text) const;
  Result Finish();

 private:
  bool ReadByte();

  ScratchFolder folder_;
  pid_t pid_ = 0;
  int input_ = -1;
  int output_ = -1;
  std::string out_;
};

/// Runs `tandem` to its end.
Command::Result Tandem(std::vector<std::string> arguments);

}  // namespace tandem::testing
