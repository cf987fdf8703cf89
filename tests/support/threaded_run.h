#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "agents/platform/agent_host.h"
#include "agents/platform/hub.h"

namespace tandem::testing {

/// A real hub and its participants, with a thread in place of each process.
class ThreadedRun {
 public:
  using Make = std::function<std::unique_ptr<Participant>(HubLink&)>;

  explicit ThreadedRun(Time time_limit = std::chrono::hours(1));

  /// `make` is called on the participant's own thread, so it must share no term with another.
  void Add(const std::string& name, Make make, Hub::Role role = Hub::Role::kPlain);
  void AddAgents(const std::string& name, std::function<void(AgentHost&)> populate);

  /// Runs to the end, and joins the threads.
  Hub::Ending Run();

  std::vector<std::string> printed;  ///< As `[agent] line`, diagnostics included.
  std::map<std::string, wire::Statement> statements;
  Hub hub;

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace tandem::testing
