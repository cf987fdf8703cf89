#pragma once

#include <string>
#include <string_view>

namespace tandem::viewer {

/// Whether `text` has every word of `filter` in it, whatever their case.
[[nodiscard]] bool Matches(std::string_view text, std::string_view filter);

/// The last part of a path.
[[nodiscard]] std::string FileNameOf(std::string_view path);

/// As in "1 piece" and "3 pieces".
[[nodiscard]] std::string Count(std::size_t count, std::string_view noun);

/// `text`, with its first letter in upper case.
[[nodiscard]] std::string Capitalised(std::string text);

}  // namespace tandem::viewer
