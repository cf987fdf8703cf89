#pragma once

#include <memory>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace tandem::agentspeak {

/// A regular expression over UTF-8, in PCRE2's dialect, which is very near to Java's.
/// Every member throws `ArgumentError` for a bad pattern or text, or a search past PCRE2's limits.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  [[nodiscard]] bool MatchesWhole(std::string_view text) const;
  /// In `replacement`, `$1` is the first group, a backslash escapes, and `\U` or `\L` changes the
  /// case of what follows.
  [[nodiscard]] std::string ReplaceAll(std::string_view text, std::string_view replacement) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace tandem::agentspeak
