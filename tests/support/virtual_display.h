#pragma once

#include <csignal>
#include <string>

#include "tests/support/command.h"

namespace tandem::testing {

/// An X server of the test's own, which listens on no network.
class VirtualDisplay {
 public:
  VirtualDisplay()
      : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp",
                 "-noreset"}),
        name_(':' + server_.AwaitLine()) {}
  ~VirtualDisplay() {
    kill(server_.pid(), SIGTERM);  // So that it removes its socket.
    server_.Finish();
  }

  /// The value for DISPLAY.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// `words`, as a command that runs on this display.
  [[nodiscard]] std::vector<std::string> On(std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", "DISPLAY=" + name_});
    return words;
  }

 private:
  Command server_;
  std::string name_;
};

}  // namespace tandem::testing
