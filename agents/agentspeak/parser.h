#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "agents/agentspeak/actions/standard_actions.h"
#include "agents/agentspeak/source_finder.h"
#include "agents/agentspeak/syntax.h"

// AgentSpeak text to programs, plans and terms. Each of these throws `InputError`, with the place
// and cause of every mistake of syntax. What else may be wrong is for `check/checker.h` to find.
namespace tandem::agentspeak {

/// The namespace that a file is read into.
struct Module {
  std::string space{Symbol::kDefaultSpace};
  std::string tag;  ///< Keeps its local namespaces apart from those of other readings.
};

/// The program as it is written, with all that it includes.
/// @param actions Says which names are functions.
/// @param find Gives each included file.
[[nodiscard]] Syntax ParseSyntax(const SourceFile& file,
                                 const ActionTable& actions = StandardActions(),
                                 const SourceFinder& find = FindOnDisk(),
                                 const Module& module = {});
/// Makes that ready for `BdiBehaviour::Load`.
[[nodiscard]] Program Compile(Syntax syntax);

/// Both of those.
[[nodiscard]] Program ParseProgram(const SourceFile& file,
                                   const ActionTable& actions = StandardActions(),
                                   const SourceFinder& find = FindOnDisk());

/// The same, for files that have been read already.
/// @param texts By path: that of `main`, and of each file that it includes. With no `main`, the
///     program is empty.
[[nodiscard]] Program ParseStoredProgram(const std::string& main,
                                         const std::map<std::string, std::string>& texts,
                                         const ActionTable& actions);

/// `text` must be one plan, with its final '.', and nothing else.
[[nodiscard]] std::shared_ptr<const Plan> ParsePlan(std::string_view text,
                                                    const ActionTable& actions = StandardActions());

/// A value, in which variables of one name are one variable. Its arithmetic is done.
/// @param actions If given, its functions are read as such, and left to be called.
[[nodiscard]] Term ParseTerm(std::string_view text, const ActionTable* actions = nullptr);

}  // namespace tandem::agentspeak
