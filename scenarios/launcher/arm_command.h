#pragma once

#include <string>

#include "scenarios/launcher/chore.h"

namespace tandem::launcher {

struct ArmRequest : ChoreRequest {
  std::string mark;  ///< What the tool's tip is to mark, if anything.
  bool json = false;
};

/// `tandem arm`. It gives the exit status, and throws for bad input.
int WorkArm(const ArmRequest& request, const Installation& installation);

}  // namespace tandem::launcher
