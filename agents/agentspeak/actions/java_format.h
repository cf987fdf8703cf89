#pragma once

#include <span>
#include <string>
#include <string_view>

#include "agents/logic/term.h"

namespace tandem::agentspeak {

/// What Java's `String.format` makes of `arguments`, for the conversions `s`, `b`, `d`, `x`, `f`,
/// `e`, `n` and `%`, with positions, widths, precisions and the flags `-`, `0`, `+`, ` ` and `,`.
/// @throws ArgumentError if the format is bad, or does not suit the arguments.
[[nodiscard]] std::string JavaFormat(std::string_view format, std::span<const Term> arguments);

}  // namespace tandem::agentspeak
