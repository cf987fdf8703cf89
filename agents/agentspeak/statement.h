#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "agents/bdi/source_position.h"
#include "agents/logic/term.h"

namespace tandem::agentspeak {

/// A part of a plan's body, as it is written.
struct Statement {
  enum class Kind : std::uint8_t {
    kStep,   ///< `prefix`, and then `formula`.
    kIf,     ///< Its parts are cases.
    kCase,   ///< Runs its parts if `formula` holds, or if there is none.
    kWhile,  ///< Runs its parts for as long as `formula` holds.
    kFor,    ///< Runs its parts for each solution of `formula`.
    kAll,    ///< `|&|`. Its parts are cases with no formula, one for each branch.
    kAny,    ///< `|||`, likewise.
  };

  Kind kind = Kind::kStep;
  std::string_view prefix;  ///< One of `kStepPrefixes`.
  Term formula;
  SourcePosition position;
  std::vector<Statement> parts;
};

using Block = std::vector<Statement>;

/// As data. Blocks become calls of `.if_then_else`, `.loop`, `.foreach` and `.fork`, as in Jason.
[[nodiscard]] Term StepTermOf(const Statement& statement);
[[nodiscard]] Term BodyTermOf(std::span<const Statement> block);
/// And back, with every statement at `position`.
/// @throws ArgumentError for a part that is no step.
[[nodiscard]] Block BlockOf(const Term& body, const SourcePosition& position);

/// Calls `visit` for each statement in `block`, and for each inside those, in the order written.
template <class Visit>
void ForEachStatement(const Block& block, Visit&& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    ForEachStatement(statement.parts, visit);
  }
}

}  // namespace tandem::agentspeak
