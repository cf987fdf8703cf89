#pragma once

#include <string>

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// The one thing that the user most needs to know of the instant that is shown.
struct Headline {
  enum class Kind : std::uint8_t { kCalm, kStopped, kStalled, kEnded, kFault };

  Kind kind;
  std::string text;  ///< One line.
};

[[nodiscard]] Headline HeadlineOf(const Session& session);

/// As in "factory, seed 7".
[[nodiscard]] std::string TitleOf(const Board& board);

}  // namespace tandem::viewer
