#pragma once

#include <string>
#include <vector>

#include "scenarios/launcher/scenario.h"

// Short hashes that tell whether two runs were of the same things. They go by contents alone, so
// they are the same on any machine and in any folder.
namespace tandem::launcher {

struct Identity {
  std::string scenario;  ///< Its files, and the cell that they and any overrides come to.
  std::string plans;
};

[[nodiscard]] std::string Fingerprint(const std::vector<std::string>& texts);
[[nodiscard]] Identity IdentityOf(const Scenario& scenario);
/// The version, and a hash of the programs that make a run.
[[nodiscard]] std::string IdentityOfBuild(const Installation& installation);

}  // namespace tandem::launcher
