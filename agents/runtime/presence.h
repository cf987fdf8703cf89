#pragma once

#include <cstdint>
#include <string>

#include "agents/logic/term.h"

namespace tandem {

/// What an agent shows to those who follow it.
struct Presence {
  bool available = true;
  Term status = Term::Atom("available");  ///< Any ground term, such as `idle` or `held(arm1)`.

  friend bool operator==(const Presence&, const Presence&) = default;
};

/// One step of the presence protocol, on its way to or from the platform.
struct PresenceNotice {
  enum class Kind : std::uint8_t { kUpdate, kSubscribe, kApprove, kRefuse, kUnsubscribe };

  Kind kind = Kind::kUpdate;
  std::string from;
  std::string to;     ///< An update leaves with none, and the platform addresses it.
  Presence presence;  ///< Of an update.
};

}  // namespace tandem
