#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace soccer {

/// One message of RoboCup's protocol, or a part of one: a word, or a list in brackets.
struct Expression {
  /// Whatever is malformed comes to less, and never to an error. `text` must outlive the result.
  [[nodiscard]] static Expression Parse(std::string_view text);

  /// Past its end, an empty one.
  [[nodiscard]] const Expression& operator[](std::size_t index) const;
  /// Its first item that is a list which begins with `key`, or an empty one.
  [[nodiscard]] const Expression& Find(std::string_view key) const;
  [[nodiscard]] std::optional<double> number() const;

  std::string_view word;  ///< Less any quotes. For a list, all that is between its brackets.
  std::vector<Expression> items;
};

/// A player's line to a server.
class Link {
 public:
  virtual ~Link() = default;

  virtual void Send(const std::string& message) = 0;
  /// Nothing if none comes within `patience`, by the wall clock.
  virtual std::optional<std::string> Receive(std::chrono::milliseconds patience) = 0;
};

}  // namespace soccer
