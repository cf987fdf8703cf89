#include "agents/fipa/ontology.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "agents/fipa/secretary.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {
namespace {

using Verdict = std::optional<std::string>;

constexpr std::size_t kQuoted = 80;

// SL does not tell a word from a string.
bool IsText(const Term& value) { return value.is_atom() || value.is_string(); }

const std::map<std::string, bool (*)(const Term&)>& SimpleTypes() {
  static const std::map<std::string, bool (*)(const Term&)> kTypes = {
      {"any", [](const Term&) { return true; }},
      {"text", IsText},
      {"number", [](const Term& value) { return value.is_number(); }},
      {"integer",
       [](const Term& value) {
         return value.is_number() && value.number() == std::trunc(value.number());
       }},
      {"boolean",
       [](const Term& value) {
         return IsLiteral(value, "true", 0) || IsLiteral(value, "false", 0);
       }},
      {"date", [](const Term& value) { return IsLiteral(value, "date-time", 1); }},
      {"agent",
       [](const Term& value) { return IsText(value) || IsLiteral(value, "agent-identifier", 0); }}};
  return kTypes;
}

// The parts of what SL wraps round an ontology's own terms. Nothing for any other term.
std::optional<std::vector<Term>> Wrapped(const Term& content) {
  if (content.is_list()) return ToVector(content);
  for (const char* last : {"action", "iota", "any", "all"}) {
    if (IsLiteral(content, last, 2)) return {{content[1]}};
  }
  if (IsLiteral(content, "done", 1) || IsLiteral(content, "not", 1) ||
      IsLiteral(content, "result", 2) || IsLiteral(content, "=", 2)) {
    return {{content[0]}};
  }
  if (IsLiteral(content, "and", 2) || IsLiteral(content, "or", 2) ||
      IsLiteral(content, "tuple", content.arity())) {
    return {{content.args().begin(), content.args().end()}};
  }
  return std::nullopt;
}

}  // namespace

Ontology::Ontology(std::string name, std::span<const Term> entries, std::string language)
    : name_(std::move(name)), language_(std::move(language)) {
  for (const Term& entry : entries) {
    const bool is_concept = IsLiteral(entry, "concept", 1);
    if ((!is_concept && !IsLiteral(entry, "predicate", 1) && !IsLiteral(entry, "action", 1)) ||
        !entry[0].is_literal()) {
      throw LogicError(ToString(entry) + " is no concept(Form), predicate(Form) or action(Form)");
    }
    const std::string& functor = entry[0].functor().Negated(false).name();
    if (!entries_.try_emplace(functor, Entry{is_concept, entry[0]}).second) {
      throw LogicError("the ontology has " + functor + " twice");
    }
  }
  for (const auto& [functor, entry] : entries_) {
    for (const Term& type : entry.form.args()) CheckType(type);
    for (const Term& slot : entry.form.annotations().items()) {
      if (!slot.is_literal() || slot.arity() != 1) {
        throw LogicError(ToString(slot) + " is no slot: write name(Type)");
      }
      CheckType(slot[0]);
    }
  }
}

const Ontology::Entry* Ontology::Find(const Term& literal) const {
  if (!literal.is_literal()) return nullptr;
  const auto found = entries_.find(literal.functor().Negated(false).name());
  return found != entries_.end() ? &found->second : nullptr;
}

void Ontology::CheckType(const Term& type) const {
  if (IsLiteral(type, "list", 1) || IsLiteral(type, "optional", 1)) return CheckType(type[0]);
  if (IsLiteral(type, "one_of", 1) && type[0].is_list()) return;
  if (type.is_atom() && SimpleTypes().contains(type.functor().name())) return;
  if (const Entry* entry = Find(type); type.is_atom() && entry != nullptr && entry->is_concept)
    return;
  throw LogicError(ToString(type) + " is no type, and no concept of the ontology");
}

bool Ontology::Covers(const Term& content) const {
  if (Find(content) != nullptr) return true;
  return std::ranges::any_of(Wrapped(content).value_or(std::vector<Term>()),
                             [this](const Term& part) { return Covers(part); });
}

Verdict Ontology::Misfit(const Term& content) const {
  if (content.is_variable()) return std::nullopt;
  if (const Entry* entry = Find(content)) return MisfitOfParts(content, entry->form);
  const std::optional<std::vector<Term>> parts = Wrapped(content);
  if (!parts)
    return fmt::format("{} is not in the ontology {}", Abbreviate(content, kQuoted), name_);
  for (const Term& part : *parts) {
    if (Verdict fault = Misfit(part)) return fault;
  }
  return std::nullopt;
}

Verdict Ontology::Misfit(const Term& value, const Term& type) const {
  if (value.is_variable()) return std::nullopt;
  if (IsLiteral(type, "optional", 1)) return Misfit(value, type[0]);
  if (IsLiteral(type, "list", 1) && (value.is_list() || IsLiteral(value, "set", 1))) {
    for (const Term& member : MembersOf(value)) {
      if (Verdict fault = Misfit(member, type[0])) return fault;
    }
    return std::nullopt;
  }
  if (IsLiteral(type, "one_of", 1) &&
      std::ranges::count(ToVector(type[0]), ToText(value), ToText) > 0) {
    return std::nullopt;
  }
  if (type.is_atom()) {
    const Entry* entry = Find(type);
    if (entry != nullptr && entry->is_concept) {
      if (entry == Find(value)) return MisfitOfParts(value, entry->form);
    } else if (SimpleTypes().at(type.functor().name())(value)) {
      return std::nullopt;
    }
  }
  return fmt::format("{} is not of the type {}", Abbreviate(value, kQuoted), ToString(type));
}

Verdict Ontology::MisfitOfParts(const Term& value, const Term& form) const {
  const std::string& functor = form.functor().name();
  if (value.arity() != form.arity()) {
    return fmt::format("{} takes {} arguments, not {}", functor, form.arity(), value.arity());
  }
  for (std::size_t i = 0; i < form.arity(); ++i) {
    if (Verdict fault = Misfit(value[i], form[i])) return fault;
  }
  for (const Term& slot : form.annotations().items()) {
    const Term given = SlotOf(value, slot.functor().name());
    if (given) {
      if (Verdict fault = Misfit(given, slot[0])) return fault;
    } else if (!IsLiteral(slot[0], "optional", 1)) {
      return fmt::format("{} lacks its {}", functor, slot.functor().name());
    }
  }
  for (const Term& slot : value.annotations().items()) {
    if (!slot.is_literal() || IsLiteral(slot, "source", 1) || SlotOf(form, slot.functor().name()))
      continue;
    return fmt::format("{} has no slot {}", functor, slot.functor().name());
  }
  return std::nullopt;
}

void Declare(Agent& agent, Ontology ontology) { Secretary::Of(agent).Declare(std::move(ontology)); }

}  // namespace tandem::fipa
