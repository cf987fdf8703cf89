#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "agents/logic/term.h"

namespace tandem {
class Agent;
}

namespace tandem::fipa {

/// The things, facts and acts that an agent can be told of.
class Ontology {
 public:
  /// Each entry is `concept(Form)`, `predicate(Form)` or `action(Form)`. A form is written as the
  /// content is, with a type for each argument and slot: `book[title(text), price(number)]`.
  /// @param language What gateways write its content in.
  /// @throws LogicError for another entry, a name that comes twice, or a type that does not exist.
  Ontology(std::string name, std::span<const Term> entries, std::string language = "fipa-sl0");

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& language() const { return language_; }

  /// Whether `content` is about one of its entries, rightly or not.
  [[nodiscard]] bool Covers(const Term& content) const;
  /// Why `content` does not fit, or nothing if it does. A variable fits anywhere.
  [[nodiscard]] std::optional<std::string> Misfit(const Term& content) const;

 private:
  struct Entry {
    bool is_concept;
    Term form;
  };

  [[nodiscard]] const Entry* Find(const Term& literal) const;
  void CheckType(const Term& type) const;
  [[nodiscard]] std::optional<std::string> Misfit(const Term& value, const Term& type) const;
  [[nodiscard]] std::optional<std::string> MisfitOfParts(const Term& value, const Term& form) const;

  std::string name_;
  std::string language_;
  std::map<std::string, Entry> entries_;
};

/// From now on, `agent` answers with `not_understood` a message that does not fit, if it names the
/// ontology, or names none and is covered by it. What it sends in protocols is labelled with it.
void Declare(Agent& agent, Ontology ontology);

}  // namespace tandem::fipa
