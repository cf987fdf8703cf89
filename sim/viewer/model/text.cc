#include "sim/viewer/model/text.h"

#include <algorithm>
#include <cctype>

namespace tandem::viewer {
namespace {

char Upper(char letter) {
  return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

}  // namespace

bool Matches(std::string_view text, std::string_view filter) {
  while (!filter.empty()) {
    const std::string_view word = filter.substr(0, filter.find(' '));
    if (!word.empty() && std::ranges::search(text, word, {}, Upper, Upper).empty()) return false;
    filter.remove_prefix(std::min(word.size() + 1, filter.size()));
  }
  return true;
}

std::string FileNameOf(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string Count(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string Capitalised(std::string text) {
  if (!text.empty()) text.front() = Upper(text.front());
  return text;
}

}  // namespace tandem::viewer
