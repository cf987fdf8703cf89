#pragma once

#include <memory>

#include "agents/agentspeak/syntax.h"

// A plan has three forms: its syntax, the compiled plan, and the term `{ +!goal <- body }`.
namespace tandem::agentspeak {

/// A pattern over the same slots.
[[nodiscard]] Term PlanTermOf(const PlanSyntax& plan);
/// A value, with variables of its own.
[[nodiscard]] Term PlanTermOf(const Plan& plan);

[[nodiscard]] std::shared_ptr<Plan> Compile(PlanSyntax plan);
/// @param term A value whose operator is `kPlan`.
/// @throws ArgumentError if one of its parts is of the wrong kind.
[[nodiscard]] std::shared_ptr<Plan> Compile(const Term& term, const SourcePosition& position);

/// Whether a label has no name of the user's own.
[[nodiscard]] bool IsAnonymous(const Term& label);
/// The label as it is, or with the name `p__NUMBER` if it is anonymous.
[[nodiscard]] Term Named(const Term& label, std::size_t number);

}  // namespace tandem::agentspeak
