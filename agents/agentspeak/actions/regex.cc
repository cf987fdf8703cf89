#include "agents/agentspeak/actions/regex.h"

#include <array>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "agents/bdi/failure.h"

namespace tandem::agentspeak {
namespace {

// PCRE2 takes no null pointer, even for no bytes.
PCRE2_SPTR Bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

[[noreturn]] void Throw(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  throw ArgumentError("in a regular expression or its text: " +
                      std::string(reinterpret_cast<const char*>(message.data())));
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(Bytes(pattern), pattern.size(), PCRE2_UTF | PCRE2_MATCH_INVALID_UTF,
                            &error, &offset, nullptr),
              pcre2_code_free);
  if (!code_) Throw(error);
}

bool Regex::MatchesWhole(std::string_view text) const {
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const int result = pcre2_match(code_.get(), Bytes(text), text.size(), 0,
                                 PCRE2_ANCHORED | PCRE2_ENDANCHORED, match.get(), nullptr);
  if (result < PCRE2_ERROR_NOMATCH) Throw(result);
  // A byte that is not UTF-8 counts as an end, too.
  const PCRE2_SIZE* span = pcre2_get_ovector_pointer(match.get());
  return result >= 0 && span[0] == 0 && span[1] == text.size();
}

std::string Regex::ReplaceAll(std::string_view text, std::string_view replacement) const {
  constexpr std::uint32_t kOptions = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED |
                                     PCRE2_SUBSTITUTE_UNSET_EMPTY |
                                     PCRE2_SUBSTITUTE_OVERFLOW_LENGTH;
  std::string result;
  // If there is too little room, the call says how much it needs.
  for (PCRE2_SIZE length = text.size() + 1;;) {
    result.resize(length);
    const int count = pcre2_substitute(code_.get(), Bytes(text), text.size(), 0, kOptions, nullptr,
                                       nullptr, Bytes(replacement), replacement.size(),
                                       reinterpret_cast<PCRE2_UCHAR*>(result.data()), &length);
    if (count >= 0) return result.erase(length);
    if (count != PCRE2_ERROR_NOMEMORY || length <= result.size()) Throw(count);
  }
}

}  // namespace tandem::agentspeak
