#pragma once

#include <string>
#include <string_view>

#include "agents/logic/term.h"

// A message's content as text in FIPA's languages, and back. docs/fipa.md has the mappings.
namespace tandem::fipa {

inline constexpr const char* kSl0 = "fipa-sl0";
inline constexpr const char* kRdf0 = "fipa-rdf0";

/// Whether it is `fipa-sl`, or one of its profiles, in any case.
[[nodiscard]] bool IsSl(std::string_view language);

/// Text in any language but SL and RDF is a string.
/// @throws LogicError with the place and the cause.
[[nodiscard]] Term ReadContent(std::string_view language, std::string_view text);
/// In any other language a string is its characters, and another term is its AgentSpeak.
/// @throws LogicError if the language cannot say it.
[[nodiscard]] std::string WriteContent(std::string_view language, const Term& content);

}  // namespace tandem::fipa
