#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/robot/cell/setup.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/fault_reader.h"
#include "scenarios/launcher/reader/problems.h"

namespace tandem::launcher {

/// A Python program that is to take part in a run.
struct Script {
  std::string name;  ///< That of its agent, if it is one.
  SourceFile file;
  std::string setup;  ///< A `wire::ScriptSetup`.
  bool is_agent = false;
};

/// A program that speaks for agents outside the run.
struct Gateway {
  std::string kind;   ///< `xmpp` or `http`, which is also its helper's name.
  std::string setup;  ///< A `gateway::Setup`.
};

/// A scenario that has been read and checked, as the part that each process is to be sent.
struct Scenario {
  /// The name by which the process that serves the arms joins, be they simulated or real.
  static constexpr const char* kCell = "cell";
  /// With a real camera's name after it, the name of the process that serves that camera.
  static constexpr const char* kCameraPrefix = "the camera ";

  std::string name;
  robot::WorldSetup world;
  std::vector<robot::AgentSetup> agents;
  std::vector<Script> scripts;
  std::vector<Gateway> gateways;
  std::optional<robot::Chore> chore;
  std::string workspaces;  ///< What their keeper is sent. Empty if it has none.
  /// Those that join from other machines: agents, real cameras, and `kCell`.
  std::vector<std::string> remote;
  double grace = 30;  ///< In wall seconds: how long the clock waits for one that is silent.
  std::vector<SourceFile> files;  ///< Its own, and then those that it extends.
  int restarts = 5;               ///< For each agent.
  std::vector<FaultScript> faults;
  std::vector<std::string> warnings;  ///< About their plans.
  std::vector<Problem> problems;

  [[nodiscard]] bool has_world() const {
    return !world.cell.tables.empty() || !world.cell.arms.empty();
  }
  /// Those in Python too.
  [[nodiscard]] std::vector<std::string> AgentNames() const;
  [[nodiscard]] bool has_real_device() const;
  /// Whether it has anything that is simulated, or nothing that is real.
  [[nodiscard]] bool needs_simulation() const;
};

/// Whether its name ends in `.yaml` or `.yml`, in either case.
[[nodiscard]] bool IsScenarioFile(const std::filesystem::path& file);

/// The file that a command's target stands for: itself, the `scenario.yaml` in a folder or
/// else its project, or that of a shipped scenario.
/// @throws InputError if there is none.
[[nodiscard]] std::filesystem::path FindTarget(const std::string& target,
                                               const Installation& installation);

/// As much of a scenario as can be read, with its robots and plans, and with its `problems`.
[[nodiscard]] Scenario DraftScenario(const std::filesystem::path& file, const Overrides& overrides,
                                     const Installation& installation);

/// The same for one that must have none.
/// @throws InputError with them all.
[[nodiscard]] Scenario ReadScenario(const std::filesystem::path& file, const Overrides& overrides,
                                    const Installation& installation);

}  // namespace tandem::launcher
