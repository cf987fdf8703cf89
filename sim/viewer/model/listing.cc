#include "sim/viewer/model/listing.h"

#include <algorithm>
#include <cctype>

#include "agents/observation/wording.h"

namespace tandem::viewer {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool IsLower(char c) { return std::islower(static_cast<unsigned char>(c)) != 0; }
bool IsCapital(char c) { return c == '_' || std::isupper(static_cast<unsigned char>(c)) != 0; }
bool IsInWord(char c) {
  return IsLower(c) || IsCapital(c) || (c >= '0' && c <= '9') || (c & 0x80) != 0;
}

std::size_t EndOfWord(std::string_view text, std::size_t from) {
  return std::find_if_not(text.begin() + from, text.end(), IsInWord) - text.begin();
}

std::size_t EndOfQuote(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text[0] || text[i] == '\n') return i + 1;
    if (text[i] == '\\') ++i;
  }
  return text.size();
}

// The kind and the length of what `text` begins with. The agents' own lexer drops comments and
// stops at a mistake, and a listing must do neither.
std::pair<Token::Kind, std::size_t> Scan(std::string_view text) {
  if (text.starts_with("//"))
    return {Token::Kind::kComment, std::min(text.find('\n'), text.size())};
  if (text.starts_with("/*"))
    return {Token::Kind::kComment, std::min(text.find("*/", 2), text.size() - 2) + 2};
  if (text[0] == '"' || text[0] == '\'') return {Token::Kind::kString, EndOfQuote(text)};
  const bool name_follows = text.size() > 1 && IsLower(text[1]);
  if (text[0] == '.' && name_follows) return {Token::Kind::kAction, EndOfWord(text, 1)};
  if ((text[0] == '!' || text[0] == '?') && name_follows)
    return {Token::Kind::kGoal, EndOfWord(text, 1)};
  return {IsCapital(text[0]) ? Token::Kind::kVariable : Token::Kind::kPlain,
          std::max<std::size_t>(EndOfWord(text, 0), 1)};
}

std::string WithLineFeeds(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

void Append(Token::Kind kind, char c, std::vector<std::vector<Token>>& lines) {
  if (c == '\n') return static_cast<void>(lines.emplace_back());
  std::vector<Token>& line = lines.back();
  if (line.empty() || line.back().kind != kind) line.push_back({kind});
  line.back().text += c == '\t' ? std::string(4, ' ') : std::string(1, c);
}

// How many bytes of `text` go on a row with room for `width` characters.
std::size_t BreakIn(std::string_view text, int width) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const bool begins_character = (text[end] & 0xC0) != 0x80;
    if (begins_character && width-- == 0) break;
  }
  const std::size_t space = text.rfind(' ', end - 1);
  return end < text.size() && space != std::string_view::npos && space > text.find_first_not_of(' ')
             ? space + 1
             : end;
}

}  // namespace

std::vector<ListingRow> Wrap(const std::vector<std::vector<Token>>& lines, int width) {
  constexpr int kHang = 6;
  width = std::max(width, 2 * kHang);
  std::vector<ListingRow> rows;
  int number = 0;
  for (const std::vector<Token>& line : lines) {
    std::string text;
    for (const Token& token : line) text += token.text;
    rows.push_back({++number, false});
    std::size_t done = 0;
    std::size_t row_end = BreakIn(text, width);
    for (const Token& token : line) {
      for (const std::size_t token_end = done + token.text.size(); done < token_end;) {
        if (done == row_end) {
          rows.push_back({number, true, {{Token::Kind::kPlain, std::string(kHang, ' ')}}});
          row_end += BreakIn(std::string_view(text).substr(done), width - kHang);
        }
        const std::size_t length = std::min(token_end, row_end) - done;
        rows.back().tokens.push_back({token.kind, text.substr(done, length)});
        done += length;
      }
    }
  }
  return rows;
}

std::vector<std::vector<Token>> Highlight(std::string_view source) {
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::string text = WithLineFeeds(source);
  source = text;
  std::vector<std::vector<Token>> lines(1);
  while (!source.empty()) {
    const auto [kind, length] = Scan(source);
    for (const char c : source.substr(0, length)) Append(kind, c, lines);
    source.remove_prefix(length);
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::map<int, Activity> ActivityIn(const std::string& file, const std::string& agent,
                                   const Board& board) {
  std::map<int, Activity> lines;
  for (const observed::Intention& intention : IntentionsOf(board, agent)) {
    for (const observed::Frame& frame : intention.frames()) {
      if (frame.replaced() || frame.site().file() != file) continue;
      Activity& activity = lines[static_cast<int>(frame.site().line())];
      if (&frame == &intention.frames(0)) activity = Activity::kCurrent;
    }
  }
  return lines;
}

std::map<int, std::string> BreakpointsIn(const std::string& file, const std::string& agent,
                                         const observed::RunStatus& status) {
  std::map<int, std::string> lines;
  for (const observed::Breakpoint& breakpoint : status.breakpoints()) {
    if (breakpoint.site().file() != file ||
        (!breakpoint.agent().empty() && breakpoint.agent() != agent))
      continue;
    lines[static_cast<int>(breakpoint.site().line())] = breakpoint.text();
  }
  return lines;
}

std::optional<observed::Intention> IntentionOf(const std::string& agent, std::uint64_t id,
                                               const Board& board) {
  const std::vector<observed::Intention> intentions = IntentionsOf(board, agent);
  if (intentions.empty()) return std::nullopt;
  const auto found = std::ranges::find(intentions, id, &observed::Intention::id);
  return found == intentions.end() ? intentions.front() : *found;
}

observed::Site CurrentSiteOf(const std::string& agent, std::uint64_t id, const Board& board) {
  observed::Site site;
  if (const auto intention = IntentionOf(agent, id, board)) {
    site = intention->frames(0).site();
    if (intention->frames(0).replaced()) site.set_line(0);
  }
  if (!site.file().empty()) return site;
  for (const auto& file : board.All<observed::File>()) {
    if (site.file().empty() && std::ranges::count(file->agents(), agent) > 0)
      site.set_file(file.key);
  }
  return site;
}

std::string DescribeBindings(const observed::Frame& frame) {
  std::string text;
  for (const auto& binding : frame.bindings()) {
    text += (text.empty() ? "" : ", ") + binding.name() + " = " + binding.value();
  }
  return text;
}

}  // namespace tandem::viewer
