#pragma once

#include <filesystem>

#include "scenarios/launcher/console.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/run_options.h"

namespace tandem::launcher {

/// Runs an AgentSpeak file as one agent, named after the file, in this process, and gives the exit
/// status. It keeps wall time unless a speed is given or the options ask for it to be watched.
/// @throws InputError if the file has a mistake.
int RunProgram(const std::filesystem::path& file, const RunOptions& options,
               const Installation& installation, Console& console);

}  // namespace tandem::launcher
