#pragma once

#include <span>
#include <string>
#include <vector>

#include "agents/agentspeak/syntax.h"
#include "agents/bdi/action.h"

// Finding mistakes in a program without running it.
namespace tandem::agentspeak {

/// What the program will have around it.
struct Surroundings {
  const ActionTable& actions;
  bool has_environment = false;  ///< If so, any step that is no action may be one of its.
};

/// Calls of actions that do not exist, or with arguments that they cannot take.
[[nodiscard]] std::vector<Warning> CheckActions(const Syntax& syntax, const Surroundings& around);

/// Variables that are used once, and those that are needed where nothing can have bound them.
[[nodiscard]] std::vector<Warning> CheckVariables(const Syntax& syntax);

/// Goals that have no plan, and plans that can never be chosen.
[[nodiscard]] std::vector<Warning> CheckPlans(const Syntax& syntax);

/// Tests, failure plans and performatives whose names are a slip away from one that is in use.
[[nodiscard]] std::vector<Warning> CheckSpelling(const Syntax& syntax);

/// All of those.
[[nodiscard]] std::vector<Warning> CheckAll(const Syntax& syntax, const Surroundings& around);

/// Each as a compiler would report it, in the order of the files, and without repeats.
[[nodiscard]] std::vector<std::string> Report(std::vector<Warning> warnings, const Syntax& syntax,
                                              std::string_view severity = "warning");

}  // namespace tandem::agentspeak
