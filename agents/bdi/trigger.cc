#include "agents/bdi/trigger.h"

#include <algorithm>
#include <array>

#include "agents/logic/code_terms.h"

namespace tandem {
namespace {

constexpr std::array<std::string_view, Trigger::kKinds> kPrefixes = {"+",  "-",  "+!", "+?", "-!",
                                                                     "-?", "^!", "^?", "^"};

}  // namespace

std::string_view PrefixOf(const Trigger& trigger) {
  return kPrefixes[static_cast<std::size_t>(trigger.kind)];
}

std::optional<Trigger::Kind> TriggerKindOf(std::string_view prefix) {
  const auto* found = std::ranges::find(kPrefixes, prefix);
  if (found == kPrefixes.end()) return std::nullopt;
  return static_cast<Trigger::Kind>(found - kPrefixes.begin());
}

Term ToTerm(const Trigger& trigger) { return StepTerm(PrefixOf(trigger), trigger.literal); }

std::optional<Trigger> ToTrigger(const Term& term) {
  if (term.op() != Operator::kStep) return std::nullopt;
  const std::optional<Trigger::Kind> kind = TriggerKindOf(StepPrefix(term));
  return kind ? std::optional(Trigger{*kind, term[0]}) : std::nullopt;
}

std::string ToString(const Trigger& trigger) {
  return std::string(PrefixOf(trigger)) + ToString(trigger.literal);
}

}  // namespace tandem
