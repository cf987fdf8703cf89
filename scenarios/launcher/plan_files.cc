#include "scenarios/launcher/plan_files.h"

#include <fmt/format.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/agentspeak/parser.h"
#include "agents/robot/behaviours/repertoire.h"

namespace tandem::launcher {
namespace {

agentspeak::Syntax Read(robot::AgentSetup& agent, const ActionTable& actions,
                        const std::vector<std::filesystem::path>& source_path) {
  agentspeak::Syntax syntax = agentspeak::ParseSyntax(ReadSourceFile(agent.plans), actions,
                                                      agentspeak::FindOnDisk(source_path));
  agent.sources.clear();
  for (const auto& [name, file] : syntax.files) agent.sources[name] = file.text;
  return syntax;
}

}  // namespace

std::vector<std::string> ReadPlanFiles(robot::AgentSetup& agent) {
  const agentspeak::Syntax syntax = Read(agent, robot::SignaturesOf(agent), agent.source_path);
  // Only now that its plans have been read is it known which of a companion's actions they name.
  const ActionTable actions = robot::SignaturesOf(agent);
  const agentspeak::Surroundings around{actions, agent.has_environment || agent.has_workspaces};
  // A behaviour may add actions as it starts, so with one an unknown action may be no mistake.
  if (agent.behaviours.empty()) {
    const std::vector<std::string> errors =
        agentspeak::Report(agentspeak::CheckActions(syntax, around), syntax, "error");
    if (!errors.empty()) throw InputError(fmt::format("{}", fmt::join(errors, "\n")));
  }
  return agentspeak::Report(agentspeak::CheckAll(syntax, around), syntax);
}

void ReadProgramFiles(robot::AgentSetup& agent,
                      const std::vector<std::filesystem::path>& source_path) {
  Read(agent, agentspeak::StandardActions(), source_path);
}

Program ProgramOf(const robot::AgentSetup& agent) {
  return agentspeak::ParseStoredProgram(agent.plans, agent.sources, robot::SignaturesOf(agent));
}

}  // namespace tandem::launcher
