#pragma once

#include <string>

namespace tandem::arms::franka {

/// The result of one check on a Panda or on the computer that drives it.
struct Finding {
  std::string name;
  bool passed = false;
  std::string detail;  ///< What was found, or which earlier failure kept it from being checked.
  std::string cure;    ///< What to do. Empty if it passed, or was not checked.
};

}  // namespace tandem::arms::franka
