#include "agents/fipa/expression.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {
namespace {

bool IsBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
bool EndsWord(char letter) { return IsBlank(letter) || letter == '(' || letter == ')'; }

class ExpressionReader {
 public:
  explicit ExpressionReader(std::string_view text) : text_(text) {}

  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

  Expression Read(int depth) {
    SkipBlanks();
    Expression read{.offset = at_};
    if (rest().empty()) read.Reject("the text ends too soon");
    switch (text_[at_]) {
      case '(': ReadList(read, depth); break;
      case ')': read.Reject("this ')' closes nothing");
      case '"': ReadQuoted(read); break;
      case '#': ReadCounted(read); break;
      default:
        read.text.assign(rest().begin(), std::ranges::find_if(rest(), EndsWord));
        at_ += read.text.size();
    }
    SkipBlanks();
    return read;
  }

 private:
  void SkipBlanks() {
    while (at_ < text_.size() && IsBlank(text_[at_])) ++at_;
  }

  void ReadList(Expression& list, int depth) {
    if (depth == Expression::kDeepest) {
      list.Reject(fmt::format("it nests more than {} deep", Expression::kDeepest));
    }
    list.kind = Expression::Kind::kList;
    ++at_;
    for (SkipBlanks(); !rest().starts_with(')');) {
      if (rest().empty()) list.Reject("this '(' is never closed");
      list.items.push_back(Read(depth + 1));
    }
    ++at_;
  }

  // A backslash escapes a quote, and nothing else.
  void ReadQuoted(Expression& string) {
    string.kind = Expression::Kind::kString;
    for (++at_; !rest().starts_with('"'); string.text += text_[at_++]) {
      if (rest().empty()) string.Reject("this string is never closed");
      if (rest().starts_with("\\\"")) ++at_;
    }
    ++at_;
  }

  void ReadCounted(Expression& string) {
    string.kind = Expression::Kind::kString;
    std::size_t length = 0;
    const auto [end, error] =
        std::from_chars(text_.data() + at_ + 1, text_.data() + text_.size(), length);
    at_ = end - text_.data();
    if (error != std::errc() || !rest().starts_with('"') || length >= rest().size()) {
      string.Reject("expected #LENGTH\" and that many bytes");
    }
    string.text = rest().substr(1, length);
    at_ += 1 + length;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

bool Expression::StartsWith(std::string_view keyword) const {
  return !items.empty() && items[0].kind == Kind::kWord && Lowered(items[0].text) == keyword;
}

void Expression::Reject(std::string_view cause) const {
  throw LogicError(fmt::format("at byte {}: {}", offset + 1, cause));
}

Expression TakeExpression(std::string_view& text) {
  ExpressionReader reader(text);
  Expression read = reader.Read(0);
  text = reader.rest();
  return read;
}

std::string Quoted(std::string_view text) {
  if (text.ends_with('\\')) return fmt::format("#{}\"{}", text.size(), text);
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

std::string WordOrQuoted(std::string_view text) {
  constexpr std::string_view kOtherBeginnings = "#0123456789+-.@:?";
  const bool is_word = !text.empty() && kOtherBeginnings.find(text[0]) == std::string_view::npos &&
                       text.find('"') == std::string_view::npos &&
                       std::ranges::none_of(text, EndsWord);
  return is_word ? std::string(text) : Quoted(text);
}

}  // namespace tandem::fipa
