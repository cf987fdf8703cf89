#include "scenarios/launcher/plan_files.h"

#include "agents/agentspeak/parser.h"
#include "agents/robot/behaviours/errand.h"

namespace tandem::launcher {
namespace {

ActionTable ActionsOf(const robot::AgentSetup& agent) {
  return agent.cell.arms.empty() ? ActionTable(&agentspeak::StandardActions())
                                 : robot::ArmActionSignatures(agent.cell);
}

}  // namespace

void ReadPlanFiles(robot::AgentSetup& agent) {
  agent.sources.clear();
  const auto read = [&](const std::filesystem::path& path) {
    SourceFile file = ReadSourceFile(path);
    agent.sources[file.name] = file.text;
    return file;
  };
  static_cast<void>(agentspeak::ParseProgram(read(agent.plans), ActionsOf(agent), read));
}

Program ProgramOf(const robot::AgentSetup& agent) {
  return agentspeak::ParseStoredProgram(agent.plans, agent.sources, ActionsOf(agent));
}

}  // namespace tandem::launcher
