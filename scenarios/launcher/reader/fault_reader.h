#pragma once

#include <string>
#include <vector>

#include "agents/robot/cell/faults.h"
#include "agents/robot/cell/setup.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// One entry of a scenario's `faults`.
struct FaultScript {
  std::string name;
  const robot::FaultKind* kind;
  std::vector<std::string> targets;  ///< Each strike is on one of these, drawn from the seed.
  std::vector<double> times;
  double chance = 0;  ///< For each piece that is fed.
  double lasts = 0;
  double delay = 0;
  std::optional<int> turns;
};

/// What such a fault can strike: nothing that is real, nor an arm on a driver.
[[nodiscard]] std::vector<std::string> TargetsOf(const robot::FaultKind& kind,
                                                 const robot::WorldSetup& world,
                                                 const std::vector<std::string>& agents);

[[nodiscard]] FaultScript ReadFault(const std::string& name, const Setting& setting,
                                    const robot::WorldSetup& world,
                                    const std::vector<std::string>& agents);

}  // namespace tandem::launcher
