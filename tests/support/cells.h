#pragma once

#include "scenarios/launcher/scenario.h"

namespace tandem::testing {

inline launcher::Scenario Shipped(const std::string& name,
                                  const launcher::Overrides& overrides = {}) {
  const launcher::Installation build(TANDEM_BUILD_DIR);
  return launcher::ReadScenario(build.Scenario(name), overrides, build);
}

inline launcher::Scenario Factory(const launcher::Overrides& overrides = {}) {
  return Shipped("factory", overrides);
}

}  // namespace tandem::testing
