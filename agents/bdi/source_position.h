#pragma once

#include <string>

#include "agents/logic/symbol.h"

namespace tandem {

/// Where something was written. Lines and columns count from 1; line 0 is nowhere, as for C++.
struct SourcePosition {
  Symbol file = ""_sym;
  int line = 0;
  int column = 0;
};

/// `file:line`.
[[nodiscard]] inline std::string ToString(const SourcePosition& position) {
  return position.line == 0 ? "C++" : position.file.name() + ':' + std::to_string(position.line);
}

inline constexpr std::string_view kFileScheme = "file:";

/// Its file as plans are told it, which is how Jason names one.
[[nodiscard]] inline std::string UrlOf(const SourcePosition& position) {
  return std::string(kFileScheme) + position.file.name();
}

}  // namespace tandem
