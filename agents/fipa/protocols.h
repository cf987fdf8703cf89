#pragma once

#include <array>
#include <string_view>

#include "agents/logic/symbol.h"

namespace tandem::fipa {

/// One of FIPA's interaction protocols, and the performatives that begin it.
struct Protocol {
  std::string_view name;  ///< As a message's `protocol` has it.
  std::string_view opening;
  std::string_view ground_opening = opening;  ///< For a content that has no variable.

  [[nodiscard]] bool IsOpenedBy(Symbol performative) const {
    return performative.name() == opening || performative.name() == ground_opening;
  }
};

inline constexpr Protocol kRequest{"fipa-request", "request"};
inline constexpr Protocol kQuery{"fipa-query", "query_ref", "query_if"};
inline constexpr Protocol kSubscribe{"fipa-subscribe", "subscribe"};
inline constexpr Protocol kContractNet{"fipa-contract-net", "cfp"};
inline constexpr std::array kProtocols = {kRequest, kQuery, kSubscribe, kContractNet};

}  // namespace tandem::fipa
