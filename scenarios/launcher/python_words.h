#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "scenarios/launcher/installation.h"

namespace tandem::launcher {

inline constexpr const char* kEnv = "/usr/bin/env";

/// The arguments with which `kEnv` runs a Python program as a participant.
/// @param modules Where it may import from, besides its own folder.
[[nodiscard]] inline std::vector<std::string> PythonWords(const Installation& installation,
                                                          const std::filesystem::path& script,
                                                          const std::string& participant,
                                                          const std::string& hub,
                                                          const std::string& modules = "") {
  const char* python = std::getenv("TANDEM_PYTHON");
  std::string path = installation.PythonFolder();
  if (!modules.empty()) path += ':' + modules;
  if (const char* more = std::getenv("PYTHONPATH")) path += ':' + std::string(more);
  // Python would otherwise order its sets differently in each run.
  return {"PYTHONHASHSEED=0",
          "PYTHONPATH=" + path,
          python != nullptr ? python : "python3",
          std::filesystem::absolute(script),
          participant,
          hub};
}

}  // namespace tandem::launcher
