#include "scenarios/launcher/program_run.h"

#include <memory>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/platform/wall_clock.h"
#include "agents/runtime/local_platform.h"

namespace tandem::launcher {

void RunProgram(const std::filesystem::path& file, const RunOptions& options, Console& console) {
  const Program program = agentspeak::ParseProgram(ReadSourceFile(file));
  LocalPlatform platform(console.printer(), options.seed);
  Agent& agent = platform.Spawn(file.stem());
  agent.Add<BdiBehaviour>(&agentspeak::StandardActions())->Load(program);

  std::unique_ptr<Clock> clock = std::make_unique<WallClock>();
  if (options.speed) clock = std::make_unique<PacedClock>(*options.speed);
  const LocalPlatform::Ending ending = platform.Run(*clock, options.time_limit);
  if (ending == LocalPlatform::Ending::kQuiet) console.Say("The agent can never act again.");
  if (ending == LocalPlatform::Ending::kTimeLimit) console.Say("The time limit was reached.");
}

}  // namespace tandem::launcher
