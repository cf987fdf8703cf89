#include "scenarios/launcher/keyboard.h"

#include <cctype>
#include <utility>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace tandem::launcher {

void Keyboard::Listen() {
  line_.clear();
  tcflush(STDIN_FILENO, TCIFLUSH);  // It leaves a pipe alone, whose lines are written in advance.
}

Sponsor::Answer Keyboard::Poll() {
  constexpr int kMostBytesAtOnce = 4096;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  // A byte at a time, so that the next line stays there for the next question.
  for (int i = 0; i < kMostBytesAtOnce && poll(&input, 1, 0) > 0; ++i) {
    unsigned char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) return Sponsor::Answer::kNobodyThere;
    if (byte != '\n') {
      if (std::isspace(byte) == 0 && line_.size() < kMostBytesAtOnce) {
        line_ += static_cast<char>(std::tolower(byte));
      }
      continue;
    }
    const std::string line = std::exchange(line_, "");
    if (line.empty() || line == "y" || line == "yes") return Sponsor::Answer::kConfirmed;
  }
  return Sponsor::Answer::kNotYet;
}

}  // namespace tandem::launcher
