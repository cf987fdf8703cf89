#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/platform/hub.h"
#include "scenarios/launcher/console.h"
#include "scenarios/launcher/run_options.h"
#include "scenarios/launcher/run_sponsor.h"
#include "scenarios/launcher/saboteur.h"

namespace tandem::launcher {

/// How a run went.
struct RunResult {
  struct Agent {
    std::string name;
    int pid;  ///< Of its last process.
    int restarts;
    bool retired;  ///< Whether it died with none left.
  };

  Hub::Ending ending;
  std::vector<std::string> crashes;  ///< A sentence each, with the name and the cause.
  std::optional<int> stop_signal;
  int requested_status = 0;  ///< By the agent that stopped the run, if one did.
  double sim_seconds = 0;
  double wall_seconds = 0;
  std::string digest;
  std::vector<Agent> agents;
  std::vector<std::string> diagnosis;  ///< Of a run that ended by itself: who was waiting for what.
  std::string verdict;                 ///< The referee's report, as JSON. Empty if there is none.
  std::string pieces;                  ///< The array that is the rest of it.
  std::vector<Saboteur::Deed> faults;  ///< Those that are not in the verdict.
  Statistics statistics;
  std::string findings;    ///< What the scenario's chore has come to, if it has one.
  std::string unanswered;  ///< The question that ended the run, since no operator was there.
};

/// Starts the simulation if it is needed, and a process for each agent and real camera, runs the
/// hub between them, restarts the agents that die, and stops them all. However the run ends, none
/// of them is left when this returns.
[[nodiscard]] RunResult Supervise(const Scenario& scenario, const RunOptions& options,
                                  const Installation& installation, RunSponsor& sponsor,
                                  Console& console);

}  // namespace tandem::launcher
