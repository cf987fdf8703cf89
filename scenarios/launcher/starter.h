#pragma once

#include <filesystem>
#include <string>

#include "scenarios/launcher/installation.h"

// What a new user starts from.
namespace tandem::launcher {

/// A line for each shipped scenario, with the first sentence of its file.
[[nodiscard]] std::string ListScenarios(const Installation& installation);

/// The JSON Schema of `scenario.yaml`.
[[nodiscard]] std::string ScenarioSchema();

/// Writes a cell into `folder`, with a test and the schema, and says what to do next.
/// @param from A scenario to copy, or empty for a small one. A project is copied, and no more.
/// @throws InputError if `folder` has anything in it.
[[nodiscard]] std::string WriteNewCell(const std::filesystem::path& folder, const std::string& from,
                                       const Installation& installation);

}  // namespace tandem::launcher
