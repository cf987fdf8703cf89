#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string_view>

#include "agents/agentspeak/actions/standard_actions.h"
#include "agents/agentspeak/diagnostic.h"
#include "agents/bdi/plan.h"

// AgentSpeak text to programs, plans and terms. Each of these throws `InputError` with the place
// and cause of the first mistake of syntax, and of every unknown or misused action before it.
namespace tandem::agentspeak {

/// Gives the file that an `include` names, or throws `std::system_error`.
using SourceReader = std::function<SourceFile(const std::filesystem::path&)>;

/// @param actions Those that the program may call.
[[nodiscard]] Program ParseProgram(const SourceFile& file,
                                   const ActionTable& actions = StandardActions(),
                                   const SourceReader& read = ReadSourceFile);

/// The same, for files that have been read already.
/// @param texts By path: that of `main`, and of each file that it includes.
[[nodiscard]] Program ParseStoredProgram(const std::string& main,
                                         const std::map<std::string, std::string>& texts,
                                         const ActionTable& actions);

[[nodiscard]] std::shared_ptr<const Plan> ParsePlan(std::string_view text,
                                                    const ActionTable& actions = StandardActions());

/// A value, in which variables of one name are one variable.
[[nodiscard]] Term ParseTerm(std::string_view text);

}  // namespace tandem::agentspeak
