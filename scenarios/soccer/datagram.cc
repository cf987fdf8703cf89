#include "scenarios/soccer/datagram.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace soccer {
namespace {

constexpr int kMaxDepth = 8;

const Expression kNothing;

// Takes it off the front of `rest`, which is not empty.
Expression TakeExpression(std::string_view& rest, int depth) {
  Expression expression;
  if (rest.front() == '(' && depth < kMaxDepth) {
    rest.remove_prefix(1);
    const std::string_view inside = rest;
    expression.items.reserve(4);
    while (!rest.empty() && rest.front() != ')') {
      if (rest.front() == ' ') {
        rest.remove_prefix(1);
      } else {
        expression.items.push_back(TakeExpression(rest, depth + 1));
      }
    }
    expression.word = inside.substr(0, inside.size() - rest.size());
    rest.remove_prefix(rest.empty() ? 0 : 1);
    return expression;
  }
  const bool is_quoted = rest.front() == '"';
  const auto ends_it = [is_quoted](char c) {
    return is_quoted ? c == '"' : c == ' ' || c == '(' || c == ')';
  };
  const std::size_t end = std::find_if(rest.begin() + 1, rest.end(), ends_it) - rest.begin();
  expression.word = rest.substr(0, end).substr(is_quoted ? 1 : 0);
  rest.remove_prefix(std::min(end + (is_quoted ? 1 : 0), rest.size()));
  return expression;
}

}  // namespace

Expression Expression::Parse(std::string_view text) {
  text = text.substr(0, text.find('\0'));
  return text.starts_with('(') ? TakeExpression(text, 0) : Expression();
}

const Expression& Expression::operator[](std::size_t index) const {
  return index < items.size() ? items[index] : kNothing;
}

const Expression& Expression::Find(std::string_view key) const {
  const auto found =
      std::ranges::find(items, key, [](const Expression& item) { return item[0].word; });
  return found != items.end() ? *found : kNothing;
}

std::optional<double> Expression::number() const {
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool is_number =
      error == std::errc() && end == word.data() + word.size() && std::isfinite(value);
  return is_number ? std::optional(value + 0.0) : std::nullopt;  // Adding zero makes -0 into 0.
}

}  // namespace soccer
