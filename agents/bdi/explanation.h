#pragma once

#include <span>
#include <string>

#include "agents/bdi/reasoner.h"

// Failures and deadlocks in words.
namespace tandem {

/// Several lines: what failed, why each plan did not apply, and the stack of goals with their lines
/// and bindings.
/// @param has_frame Whether the goal that failed is that of the top frame, or has no plan at all.
[[nodiscard]] std::string Explain(const Setback& setback, Intention& intention, bool has_frame);

/// One line about an intention that began with `event`, and has no plan to recover.
[[nodiscard]] std::string DescribeLoss(const Trigger& event, const Setback& setback);
/// About a `-!goal` event that none of its plans would take.
/// @param in_full Whether to add a line for each of those.
[[nodiscard]] std::string DescribeUnwanted(const Trigger& failure,
                                           std::span<const Attempt> attempts, bool in_full);

/// What the intention waits for, where, as in "waits at a.asl:3 in .wait(ready)".
[[nodiscard]] std::string DescribeWait(Intention& intention);
/// For an agent that can never act again: the atomic intention that holds it up. Empty if none.
[[nodiscard]] std::string DescribeDeadlock(Reasoner& reasoner);

}  // namespace tandem
