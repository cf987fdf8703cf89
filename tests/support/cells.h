#pragma once

#include "scenarios/launcher/scenario.h"

namespace tandem::testing {

inline launcher::Scenario Factory(const launcher::Overrides& overrides = {}) {
  const launcher::Installation build(TANDEM_BUILD_DIR);
  return launcher::ReadScenario(build.Scenario("factory"), overrides, build);
}

}  // namespace tandem::testing
