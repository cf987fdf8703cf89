#pragma once

#include <optional>
#include <string>

#include "sim/viewer/model/session.h"

// How the run stands, in the words that head the window.
namespace tandem::viewer {

struct Situation {
  std::string word;      ///< Such as "Live" or "Paused".
  std::string detail;    ///< May be empty.
  bool stopped = false;  ///< The live run waits for the user.
};

/// Something that the user must not miss, whichever tab is open.
struct Notice {
  enum class Kind : bool { kEnded, kStalled };

  Kind kind;
  std::string title;
  std::string text;
};

[[nodiscard]] Situation SituationOf(const Session& session);
[[nodiscard]] std::optional<Notice> NoticeOf(const Session& session);
/// As in "7 of 12 sorted, 1 lost". Empty without a referee.
[[nodiscard]] std::string DescribeScore(const Board& board);
/// As in "2×", or "Max".
[[nodiscard]] std::string DescribeSpeed(double speed);

}  // namespace tandem::viewer
