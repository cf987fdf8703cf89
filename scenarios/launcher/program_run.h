#pragma once

#include <filesystem>

#include "scenarios/launcher/console.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/run_options.h"

// Programs that have agents alone: an `.asl` file, or a `.mas2j` or `.jcm` project.
namespace tandem::launcher {

/// Runs it in this process, and gives the exit status. It opens a socket only to be watched.
int RunProgram(const std::filesystem::path& file, const RunOptions& options,
               const std::string& report, const Installation& installation, Console& console);

/// The text of each of its files. @throws InputError with its errors.
[[nodiscard]] std::vector<std::string> ReadProgramTexts(const std::filesystem::path& file,
                                                        const RunOptions& options,
                                                        const Installation& installation);

/// Its warnings. @throws InputError with its errors.
[[nodiscard]] std::vector<std::string> CheckProgram(const std::filesystem::path& file,
                                                    const RunOptions& options,
                                                    const Installation& installation);

}  // namespace tandem::launcher
