#pragma once

#include <string>
#include <vector>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/runtime/local_platform.h"

namespace tandem {
class Deployment;
class Extensions;
}  // namespace tandem

namespace tandem::testing {

using Lines = std::vector<std::string>;

/// Agents in one process, in simulated time, with what they print kept for the test.
class Society {
 public:
  explicit Society(std::uint64_t seed = 1);

  Agent& Spawn(const std::string& name) { return platform_.Spawn(name); }
  /// An agent that runs `program`. It has the standard actions, and any that `prepare` adds.
  BdiBehaviour& SpawnMind(const std::string& name, const std::string& program,
                          const std::function<void(BdiBehaviour&)>& prepare = {});
  /// Starts the agents of an `.asl` file or a project, which may name whatever `extend` adds.
  void Deploy(const std::filesystem::path& file,
              const std::function<void(Extensions&)>& extend = {});

  LocalPlatform::Ending Run(Time limit = std::chrono::hours(1)) { return platform_.Run(limit); }
  [[nodiscard]] Time now() const { return platform_.scheduler().now(); }

  Lines printed;   ///< Without the agent's name.
  Lines labelled;  ///< The same lines, as `[agent] line`.
  Lines warnings;

 private:
  std::shared_ptr<Extensions> extensions_;
  std::shared_ptr<Deployment> deployment_;
  LocalPlatform platform_;
};

/// What one agent prints when it runs `program`, and then any warnings.
Lines RunProgram(const std::string& program);

inline Term operator""_t(const char* text, std::size_t size) {
  return agentspeak::ParseTerm({text, size});
}

}  // namespace tandem::testing
