#pragma once

#include <string>

#include "agents/platform/director.h"

namespace tandem::launcher {

/// The operator's answers on standard input: Enter, or a line that says "y" or "yes", confirms.
class Keyboard {
 public:
  /// A question has been put. What was typed before it is no answer to it.
  void Listen();
  /// Never blocks.
  [[nodiscard]] Sponsor::Answer Poll();

 private:
  std::string line_;
};

}  // namespace tandem::launcher
