#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/observation/board.h"
#include "agents/observation/control.pb.h"

// A file of plans, as the viewer lists it.
namespace tandem::viewer {

/// A stretch of one line that is drawn in one colour.
struct Token {
  enum class Kind : std::uint8_t { kPlain, kComment, kString, kVariable, kAction, kGoal };

  Kind kind;
  std::string text;

  bool operator==(const Token&) const = default;
};

/// Line by line. Tabs become spaces, and nothing else is lost.
[[nodiscard]] std::vector<std::vector<Token>> Highlight(std::string_view source);

/// A line, or as much of it as fits.
struct ListingRow {
  int line;
  bool continues;  ///< Whether the row before has the start of this line.
  std::vector<Token> tokens;
};

/// Breaks lines that have more than `width` characters, at a space where it can.
[[nodiscard]] std::vector<ListingRow> Wrap(const std::vector<std::vector<Token>>& lines, int width);

/// What an intention is doing at a line.
enum class Activity : std::uint8_t { kAwaitsSubgoal, kCurrent };

/// By line, for one agent. Plans from before a reload are left out, since their lines have moved.
[[nodiscard]] std::map<int, Activity> ActivityIn(const std::string& file, const std::string& agent,
                                                 const Board& board);

/// By line: the text of each breakpoint that would stop `agent` in `file`.
[[nodiscard]] std::map<int, std::string> BreakpointsIn(const std::string& file,
                                                       const std::string& agent,
                                                       const observed::RunStatus& status);

/// The intention with that id or else the agent's oldest, if it has any.
[[nodiscard]] std::optional<observed::Intention> IntentionOf(const std::string& agent,
                                                             std::uint64_t id, const Board& board);

/// Where that intention is. If it is in no file, line 0 of the agent's main one.
[[nodiscard]] observed::Site CurrentSiteOf(const std::string& agent, std::uint64_t id,
                                           const Board& board);

/// As in "Shape = circle, To = a_circle".
[[nodiscard]] std::string DescribeBindings(const observed::Frame& frame);

}  // namespace tandem::viewer
