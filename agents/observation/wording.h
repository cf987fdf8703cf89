#pragma once

#include <string>

#include "agents/observation/board.h"
#include "agents/observation/control.pb.h"

// Observations in words, the same in the viewer and on a terminal.
namespace tandem {

/// `12.34 s`.
[[nodiscard]] std::string Describe(Time time);
/// `producer.asl:12`, or `C++`.
[[nodiscard]] std::string Describe(const observed::Site& site);
/// Its status, or `gone`.
[[nodiscard]] std::string Describe(const observed::Presence& presence);
/// What became of the plan, as in "chosen".
[[nodiscard]] std::string Describe(const observed::Attempt& attempt);
/// One sentence, with the goal, the place and the reason.
[[nodiscard]] std::string Describe(const observed::Failure& failure);
/// As in "waits for the claim on exchange", or "ready".
[[nodiscard]] std::string Describe(const observed::Wait& wait);
/// As in "lacks object(_)".
[[nodiscard]] std::string Describe(const observed::Wait::Need& need);
/// As in "arm1 is about to run .park at consumer.asl:8".
[[nodiscard]] std::string Describe(const observed::Halt& halt);
/// Who wrote or removed the belief, and where.
[[nodiscard]] std::string DescribeWriter(const observed::Belief& belief);

/// As in "writer (1 to 5): alice, carol".
[[nodiscard]] std::string Describe(const observed::Post& post);
/// All but its name, as in "enabled, sequence, with bob".
[[nodiscard]] std::string Describe(const observed::Scheme::Goal& goal);
/// As in "by 12.00 s, in 3.50 s".
[[nodiscard]] std::string DescribeDeadline(const observed::Obligation& obligation, Time now);

/// The soonest first.
[[nodiscard]] std::vector<observed::Obligation> ObligationsOn(const Board& board);
/// What an agent or a zone shows. Empty if that is not known.
[[nodiscard]] std::string StatusOf(const Board& board, const std::string& name);
/// An agent's intentions, the oldest first.
[[nodiscard]] std::vector<observed::Intention> IntentionsOf(const Board& board,
                                                            const std::string& agent);

}  // namespace tandem
