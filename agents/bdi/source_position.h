#pragma once

#include <string>

#include "agents/logic/symbol.h"

namespace tandem {

/// Where something was written. Lines and columns count from 1; line 0 is nowhere, as for C++.
struct SourcePosition {
  Symbol file = Nowhere();
  int line = 0;
  int column = 0;

  static Symbol Nowhere() {
    static const Symbol kNoFile("");
    return kNoFile;
  }
};

/// `file:line`.
[[nodiscard]] inline std::string ToString(const SourcePosition& position) {
  return position.line == 0 ? "C++" : position.file.name() + ':' + std::to_string(position.line);
}

}  // namespace tandem
