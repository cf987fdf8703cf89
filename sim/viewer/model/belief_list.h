#pragma once

#include <string>
#include <vector>

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// How long a change of belief stays marked.
inline constexpr Duration kFreshFor = std::chrono::seconds(1);

struct BeliefRow {
  enum class Change : std::uint8_t { kNone, kWritten, kRemoved };

  std::string key;
  std::string text;
  std::string sources;
  Change change;
};

/// What the agent believes, and what it has just ceased to, in alphabetical order.
[[nodiscard]] std::vector<BeliefRow> ListBeliefs(const Session& session, const std::string& agent,
                                                 const std::string& filter);

/// One change to a belief.
struct Writing {
  std::uint64_t number;
  Time time;
  std::string text;  ///< As in "written by the plan for +!go".
  observed::Site site;
};

/// The latest changes to one belief, the newest first.
[[nodiscard]] std::vector<Writing> WritingsOf(const Session& session, const std::string& agent,
                                              const std::string& key);

}  // namespace tandem::viewer
