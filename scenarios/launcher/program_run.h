#pragma once

#include <filesystem>

#include "scenarios/launcher/console.h"
#include "scenarios/launcher/run_options.h"

namespace tandem::launcher {

/// Runs an AgentSpeak file as one agent, named after the file, in this process. It keeps wall time
/// unless a speed is given.
/// @throws InputError if the file has a mistake.
void RunProgram(const std::filesystem::path& file, const RunOptions& options, Console& console);

}  // namespace tandem::launcher
