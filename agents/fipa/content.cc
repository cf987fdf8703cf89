#include "agents/fipa/content.h"

#include <cmath>

#include <fmt/format.h>

#include "agents/fipa/languages.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {

bool IsSl(std::string_view language) { return Lowered(language).starts_with("fipa-sl"); }

Term ReadContent(std::string_view language, std::string_view text) {
  if (!IsSl(language) && Lowered(language) != kRdf0) return Term::String(text);
  const std::vector<Term> expressions = IsSl(language) ? ReadSl(text) : ReadRdf(text);
  if (expressions.empty()) throw LogicError("it has no expression");
  return expressions.size() == 1 ? expressions[0] : Term::Structure("tuple"_sym, expressions);
}

std::string WriteContent(std::string_view language, const Term& content) {
  if (!content) return "";
  if (!IsSl(language) && Lowered(language) != kRdf0) {
    return content.is_string() ? std::string(content.string()) : ToString(content);
  }
  const Term own = content.is_literal() ? WithoutOwnSource(content) : content;
  const std::span expressions =
      own.arity() > 1 && IsLiteral(own, "tuple", own.arity()) ? own.args() : std::span(&own, 1);
  return IsSl(language) ? WriteSl(expressions) : WriteRdf(expressions);
}

// A frame, which has no arguments, may well have a slot that is called `source`.
std::vector<std::pair<std::string, Term>> SlotsToWrite(const Term& literal) {
  std::vector<std::pair<std::string, Term>> slots;
  for (const Term& slot : literal.annotations().items()) {
    if (!slot.is_literal()) CannotWrite("a slot", slot);
    if (IsLiteral(slot, "source", 1) && literal.arity() > 0) continue;
    const Term value = slot.arity() == 0 ? Literal("true") : Term::List(slot.args());
    slots.emplace_back(slot.functor().name(), slot.arity() == 1 ? slot[0] : value);
  }
  return slots;
}

std::string WriteNumber(double number) {
  if (!std::isfinite(number)) CannotWrite("a content language", Term::Number(number));
  return fmt::format("{}", number);
}

void CannotWrite(std::string_view language, const Term& term) {
  throw LogicError(fmt::format("{} cannot be written in {}", Abbreviate(term, 200), language));
}

}  // namespace tandem::fipa
