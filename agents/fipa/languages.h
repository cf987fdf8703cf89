#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agents/logic/term.h"

// In both languages, a content is one expression or several. Each of these throws `LogicError`.
namespace tandem::fipa {

[[nodiscard]] std::vector<Term> ReadSl(std::string_view text);
[[nodiscard]] std::string WriteSl(std::span<const Term> expressions);

[[nodiscard]] std::vector<Term> ReadRdf(std::string_view text);
[[nodiscard]] std::string WriteRdf(std::span<const Term> expressions);

/// The annotations of a literal, each as a name and one value. Those of a belief that say where
/// it came from are left out.
[[nodiscard]] std::vector<std::pair<std::string, Term>> SlotsToWrite(const Term& literal);
/// The shortest text that reads back as that number.
[[nodiscard]] std::string WriteNumber(double number);
[[noreturn]] void CannotWrite(std::string_view language, const Term& term);

}  // namespace tandem::fipa
