#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "agents/logic/bindings.h"
#include "agents/logic/clause_table.h"
#include "agents/logic/listeners.h"
#include "agents/logic/predicate.h"

namespace tandem {

class Builtins;

struct BeliefChange {
  bool added;
  Term belief;  ///< With only the annotations that came or went.
};

/// An agent's beliefs and rules. A write is readable at once, and is told to every listener.
///
/// Beliefs that differ only in annotations are one belief, which lasts while it has a source. A
/// literal that names no source has `source(self)`. `{ head :- body }` is a rule, of which no
/// listener is told. Passing anything else throws `LogicError`.
class KnowledgeBase {
 public:
  using Listener = std::function<void(const BeliefChange&)>;

  /// Whether the belief, or one of its annotations, was new.
  bool Add(const Term& belief, Position position = Position::kFirst);
  /// As a belief of its own, even beside one that differs only in annotations. That is how the
  /// equal properties of two artifacts are kept. It must be ground, and have a source.
  void AddApart(const Term& belief);
  bool AddRule(Clause rule, Position position = Position::kLast);

  /// Takes the annotations of `pattern` from the first belief that it matches.
  bool Remove(const Term& pattern);
  /// The same, and binds the variables of `pattern` as it matched.
  bool Remove(const Term& pattern, Bindings& bindings);
  /// Like `Remove`, but implies no source, so the belief keeps those that `pattern` does not name.
  bool RemoveAnnotations(const Term& pattern);
  /// Removes the first belief with the functor, arity and annotations of `belief`.
  bool RemoveLike(const Term& belief);
  /// AgentSpeak's `-+belief`.
  void Replace(const Term& belief);
  /// Removes every belief that `pattern` matches, whatever its sources. It may be a variable.
  void Abolish(const Term& pattern);
  void RemoveRules();

  /// `formula` as its first solution binds it, or nothing if it does not hold.
  [[nodiscard]] std::optional<Term> Ask(const Term& formula);
  [[nodiscard]] std::vector<Term> AskAll(const Term& formula);

  /// Every belief, sorted.
  [[nodiscard]] std::vector<Term> Beliefs() const;
  /// The beliefs and rules that might match `pattern`, in order. With none, all of them.
  [[nodiscard]] std::vector<Clause> Clauses(const Term& pattern = {}) const;

  /// Null if nothing was ever believed of `predicate`. A table is never moved or destroyed.
  [[nodiscard]] ClauseTable* FindTable(const Predicate& predicate) const {
    return tables_.Find(predicate);
  }
  [[nodiscard]] const PredicateMap<ClauseTable>& tables() const { return tables_; }

  Subscription Listen(Listener listener) { return listeners_.Add(std::move(listener)); }

  /// What formulas can call, besides beliefs and rules. May be null.
  [[nodiscard]] Builtins* builtins() const { return builtins_; }
  void set_builtins(Builtins* builtins) { builtins_ = builtins; }

 private:
  bool Strip(const Term& pattern, Bindings& bindings);
  bool RemoveRule(const Clause& rule);
  void Announce(bool added, Term belief);

  PredicateMap<ClauseTable> tables_;
  Listeners<Listener> listeners_;
  Builtins* builtins_ = nullptr;
};

/// A stored belief, or a rule as `{ head :- body }`, with variables of its own.
[[nodiscard]] Term ValueOf(const Clause& clause);

}  // namespace tandem
