#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/fipa/date.h"

// FIPA's messages as other platforms see them, and their string form.
namespace tandem::fipa {

/// FIPA's communicative acts, as the string form spells them.
inline constexpr auto kPerformatives = std::to_array<std::string_view>(
    {"accept-proposal", "agree",           "cancel",          "cfp",       "confirm",
     "disconfirm",      "failure",         "inform",          "inform-if", "inform-ref",
     "not-understood",  "propagate",       "propose",         "proxy",     "query-if",
     "query-ref",       "refuse",          "reject-proposal", "request",   "request-when",
     "subscribe",       "request-whenever"});

/// In a `Message`, and so in plans, each `-` of a performative is a `_`.
[[nodiscard]] std::string WithUnderscores(std::string_view performative);
/// Nothing for one that is not FIPA's.
[[nodiscard]] std::optional<std::string> WithHyphens(std::string_view performative);

/// An `agent-identifier`.
struct AgentId {
  std::string name;                    ///< `local@platform`
  std::vector<std::string> addresses;  ///< URLs at which its platform takes messages.
  std::vector<AgentId> resolvers;      ///< Agents that know its addresses.

  friend bool operator==(const AgentId&, const AgentId&) = default;
};

/// An empty parameter is absent.
struct AclMessage {
  std::string performative;  ///< One of `kPerformatives`.
  AgentId sender;
  std::vector<AgentId> receivers;
  std::vector<AgentId> reply_to;
  std::string content;
  std::string language;
  std::string encoding;
  std::string ontology;
  std::string protocol;
  std::string conversation_id;
  std::string reply_with;
  std::string in_reply_to;
  std::optional<Date> reply_by;
  std::map<std::string, std::string> extras;  ///< Each `:X-name`, by its name.

  friend bool operator==(const AclMessage&, const AclMessage&) = default;
};

/// Reads `fipa.acl.rep.string.std`, in any case, and the looser forms of textbooks too.
/// @param now What a relative `:reply-by` counts from.
/// @throws LogicError with the place and the cause.
[[nodiscard]] AclMessage ReadAcl(std::string_view text, Date now = {});
/// Writes only what JADE's strict parser reads.
[[nodiscard]] std::string WriteAcl(const AclMessage& message);

}  // namespace tandem::fipa
