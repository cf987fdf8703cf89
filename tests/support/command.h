#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/scratch_folder.h"

namespace tandem::testing {

inline constexpr const char* kTandem = TANDEM_BUILD_DIR "/bin/tandem";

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
  Result Finish();

 private:
  bool ReadByte();

  ScratchFolder folder_;
  pid_t pid_ = 0;
  int output_ = -1;
  std::string out_;
};

/// Runs `tandem` to its end.
Command::Result Tandem(std::vector<std::string> arguments);

}  // namespace tandem::testing
