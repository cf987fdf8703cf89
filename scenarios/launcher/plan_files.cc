#include "scenarios/launcher/plan_files.h"

#include <fmt/format.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/agentspeak/parser.h"
#include "agents/robot/behaviours/errand.h"

namespace tandem::launcher {
namespace {

ActionTable ActionsOf(const robot::AgentSetup& agent) {
  return agent.cell.arms.empty() ? ActionTable(&agentspeak::StandardActions())
                                 : robot::ArmActionSignatures(agent.cell);
}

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
  const ActionTable actions = ActionsOf(agent);
  const agentspeak::Syntax syntax = Read(agent, actions, {});
  const std::vector<std::string> errors =
      agentspeak::Report(agentspeak::CheckActions(syntax, {actions}), syntax, "error");
  if (!errors.empty()) throw InputError(fmt::format("{}", fmt::join(errors, "\n")));
  return agentspeak::Report(agentspeak::CheckAll(syntax, {actions}), syntax);
}

void ReadProgramFiles(robot::AgentSetup& agent,
                      const std::vector<std::filesystem::path>& source_path) {
  Read(agent, agentspeak::StandardActions(), source_path);
}

Program ProgramOf(const robot::AgentSetup& agent) {
  return agentspeak::ParseStoredProgram(agent.plans, agent.sources, ActionsOf(agent));
}

}  // namespace tandem::launcher
