#pragma once

#include <optional>
#include <string_view>

namespace tandem::vision {

/// The metres in text such as `30mm`, `3 cm`, `0.03m` or `1e-3`; a bare number is in metres.
/// Empty for anything else, infinity and NaN included.
[[nodiscard]] std::optional<double> ParseLength(std::string_view text);

}  // namespace tandem::vision
