#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/robot/cell/setup.h"
#include "scenarios/launcher/fault_reader.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/setting.h"

namespace tandem::launcher {

/// The version of `scenario.yaml` that this release writes, and the newest that it reads.
inline constexpr int kScenarioFormat = 1;

/// A scenario that has been read and checked, as the part that each process is to be sent.
struct Scenario {
  std::string name;
  robot::WorldSetup world;
  std::vector<robot::AgentSetup> agents;
  std::optional<robot::Chore> chore;
  std::vector<SourceFile> files;  ///< Its own, and then those that it extends.
  int restarts = 5;               ///< For each agent.
  std::vector<FaultScript> faults;
  std::vector<std::string> warnings;  ///< About their plans.

  [[nodiscard]] bool has_world() const {
    return !world.cell.tables.empty() || !world.cell.arms.empty();
  }
  [[nodiscard]] bool has_real_device() const;
  /// Whether it has anything that is simulated, or nothing that is real.
  [[nodiscard]] bool needs_simulation() const;
};

/// The file that a command's target stands for: itself, the `scenario.yaml` or `NAME.mas2j` in a
/// folder, or that of a shipped scenario.
/// @throws InputError if there is none.
[[nodiscard]] std::filesystem::path FindTarget(const std::string& target,
                                               const Installation& installation);

/// Reads a scenario with its robots and plans.
/// @throws InputError for the first mistake in any of them.
[[nodiscard]] Scenario ReadScenario(const std::filesystem::path& file, const Overrides& overrides,
                                    const Installation& installation);

}  // namespace tandem::launcher
