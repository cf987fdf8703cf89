#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tandem {

/// "did you mean 'x'?" for the nearest of `known`, or nothing if none is near.
[[nodiscard]] std::string DidYouMean(std::string_view word, std::span<const std::string> known);

/// The same, or else a list of all of `known`.
[[nodiscard]] std::string Suggest(std::string_view word, std::span<const std::string> known);

}  // namespace tandem
