#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// FIPA writes a time as `[sign]YYYYMMDDThhmmssmmm[letter]`. With a sign it is relative. Otherwise
// `Z` means UTC, and no letter means local time.
namespace tandem::fipa {

using Date = std::chrono::sys_time<std::chrono::milliseconds>;

/// Each gives nothing for a word of another form.
[[nodiscard]] std::optional<Date> ReadDate(std::string_view word);
[[nodiscard]] std::optional<std::chrono::milliseconds> ReadRelativeTime(std::string_view word);

/// In UTC. One outside the years 0 to 9999 is moved to the nearer end.
[[nodiscard]] std::string WriteDate(Date date);
/// A month counts as 30 days, and a year as 365.
[[nodiscard]] std::string WriteRelativeTime(std::chrono::milliseconds time);

}  // namespace tandem::fipa
