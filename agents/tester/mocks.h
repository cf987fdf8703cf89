#pragma once

#include "agents/bdi/reasoner.h"

namespace tandem::tester {

/// Makes each action that has a plan `+!mock(Action)` post that goal instead. Inside such a plan,
/// and in a formula, the name still means the real action, if there is one.
void InstallMocks(Reasoner& reasoner);

}  // namespace tandem::tester
