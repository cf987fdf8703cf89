#pragma once

#include <set>
#include <string>
#include <vector>

#include "agents/platform/socket.h"

namespace tandem::remote {

/// What a participant on another machine may say. The lists of names are patterns, as in `Rights`.
struct Passport {
  std::string participant;
  bool is_device = false;
  std::vector<std::string> senders;
  std::vector<std::string> subjects;  ///< Of its observations.
  /// Of those topics, an observation may be about anything, if its key is one of the subjects.
  std::set<std::string> keyed_topics;
  bool may_control = false;  ///< To end the run, and to end or suspend others' agents.
};

inline constexpr std::size_t kMostEnvelopesInTurn = 100'000;

/// Takes out of `answer` all that `passport` does not allow, and says what that was, each in words
/// that end the sentence "It may not ...".
/// @throws std::runtime_error if it is malformed, or has too many envelopes.
std::set<std::string> Screen(Packet<wire::ToHub>& answer, const Passport& passport);

}  // namespace tandem::remote
