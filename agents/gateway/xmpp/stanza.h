#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/runtime/message.h"
#include "agents/runtime/presence.h"

// XMPP's stanzas as SPADE and spade_bdi use them, and the run's messages and presence as those.
namespace tandem::gateway {

struct Stanza {
  std::string kind;  ///< `message`, `presence` or `iq`.
  std::string type;
  std::string id;
  std::string from;
  std::string to;
  std::string text;  ///< A message's body, or a presence's status.
  std::map<std::string, std::string> metadata;

  /// `from`, less its resource.
  [[nodiscard]] std::string account() const { return from.substr(0, from.find('/')); }
};

/// One that is no XML has no kind.
[[nodiscard]] Stanza ReadStanza(const std::string& xml);
/// @throws LogicError for text that XML cannot hold, on which a server would hang up.
[[nodiscard]] std::string WriteStanza(const Stanza& stanza);

/// With no address. An act of AgentSpeak's on a list is one for each item.
/// @throws LogicError if the content cannot be written.
[[nodiscard]] std::vector<Stanza> ToStanzas(const Message& message);
/// With no sender and no receivers.
/// @throws LogicError if the content cannot be read.
[[nodiscard]] Message ToMessage(const Stanza& stanza);

[[nodiscard]] Stanza ToStanza(const Presence& presence);
/// The term that the text reads as, if that is ground, and otherwise a string.
[[nodiscard]] Term StatusIn(const Stanza& presence);

/// What harm `message` would do to a spade_bdi agent, if any. It ends the sentence "It would ...".
[[nodiscard]] std::optional<std::string> HarmToSpadeBdi(const Message& message);

}  // namespace tandem::gateway
