#include "agents/logic/knowledge_base.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/logic/solver.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

using Entry = ClauseTable::Entry;

const Term& CheckLiteral(const Term& term) {
  if (!term.is_literal()) throw LogicError(ToString(term) + " cannot be a belief");
  return term;
}

Term HeadOf(const Clause& clause, Bindings& bindings) {
  return bindings.Instantiate(clause.head, bindings.Allocate(clause.slots));
}

std::optional<Entry> Candidate(ClauseTable& table, const Term& pattern, ClauseTable::Rank after) {
  return table.FindAfter(after, ClauseTable::FirstArgumentKey(pattern));
}

// Leaves `pattern` bound to the belief that it finds.
std::optional<Entry> FindMatch(ClauseTable& table, const Term& pattern, Bindings& bindings) {
  const Bindings::Mark before = bindings.mark();
  const auto matches = [&](const Entry& entry) {
    if (!entry.clause->body && bindings.Unify(pattern, HeadOf(*entry.clause, bindings)))
      return true;
    bindings.Undo(before);
    return false;
  };
  if (const auto same = table.FindBelief(pattern)) return matches(*same) ? same : std::nullopt;
  auto entry = Candidate(table, pattern, ClauseTable::kBeforeAll);
  while (entry && !matches(*entry)) entry = Candidate(table, pattern, entry->rank);
  return entry;
}

}  // namespace

ClauseTable* KnowledgeBase::FindTable(const Predicate& predicate) {
  const auto found = tables_.find(predicate);
  return found == tables_.end() ? nullptr : &found->second;
}

bool KnowledgeBase::Add(const Term& belief, Position position) {
  const Term sourced = WithDefaultSource(CheckLiteral(belief));
  Pattern pattern = Generalise(sourced);
  ClauseTable& table = tables_[Predicate::Of(sourced)];
  const auto known = table.FindBelief(pattern.term);
  if (!known) {
    table.Insert({std::move(pattern.term), {}, pattern.slots}, position);
    Announce(true, Rename(sourced));
    return true;
  }
  Clause& clause = *known->clause;
  const std::vector<Term> news = AnnotationsBeyond(pattern.term, clause.head);
  if (news.empty()) return false;
  clause.head = Annotated(clause.head, news);
  clause.slots = std::max(clause.slots, pattern.slots);
  Bindings scratch;
  Announce(true, HeadOf({WithAnnotations(pattern.term, news), {}, pattern.slots}, scratch));
  return true;
}

void KnowledgeBase::AddRule(Clause rule, Position position) {
  ClauseTable& table = tables_[Predicate::Of(CheckLiteral(rule.head))];
  table.Insert(std::move(rule), position);
}

bool KnowledgeBase::Remove(const Term& pattern) {
  Bindings scratch;
  return Remove(Rename(pattern), scratch);
}

bool KnowledgeBase::Remove(const Term& pattern, Bindings& bindings) {
  return Strip(WithDefaultSource(CheckLiteral(pattern)), bindings);
}

bool KnowledgeBase::RemoveAnnotations(const Term& pattern) {
  Bindings scratch;
  return Strip(Rename(CheckLiteral(pattern)), scratch);
}

bool KnowledgeBase::Strip(const Term& pattern, Bindings& bindings) {
  ClauseTable* table = FindTable(Predicate::Of(pattern));
  const auto entry = table != nullptr ? FindMatch(*table, pattern, bindings) : std::nullopt;
  if (!entry) return false;
  const Term removed = bindings.Instantiate(pattern);
  Term& head = entry->clause->head;
  head = WithAnnotations(head, AnnotationsBeyond(head, removed));
  if (!HasSource(head)) table->Erase(entry->rank);
  Announce(false, Rename(removed));
  return true;
}

bool KnowledgeBase::RemoveLike(const Term& belief) {
  const auto anything = [](const Term&) { return Term::Variable(); };
  return Remove(CheckLiteral(belief).Rebuilt(anything, belief.annotations()));
}

void KnowledgeBase::Replace(const Term& belief) {
  RemoveLike(belief);
  Add(belief);
}

void KnowledgeBase::Abolish(const Term& pattern) {
  ClauseTable* table = FindTable(Predicate::Of(CheckLiteral(pattern)));
  if (table == nullptr) return;
  Bindings scratch;
  for (auto entry = Candidate(*table, pattern, ClauseTable::kBeforeAll); entry;
       entry = Candidate(*table, pattern, entry->rank)) {
    Term head = HeadOf(*entry->clause, scratch);
    if (!CanUnify(pattern, head)) continue;
    const bool is_belief = !entry->clause->body;
    table->Erase(entry->rank);
    if (is_belief) Announce(false, std::move(head));
  }
}

void KnowledgeBase::RemoveRules() {
  for (auto& [predicate, table] : tables_) {
    for (auto entry = table.FindAfter(ClauseTable::kBeforeAll, std::nullopt); entry;
         entry = table.FindAfter(entry->rank, std::nullopt)) {
      if (entry->clause->body) table.Erase(entry->rank);
    }
  }
}

std::optional<Term> KnowledgeBase::Ask(const Term& formula) {
  Solver solver(*this);
  const Term question = Rename(formula);
  if (!solver.Prove(question, 0)) return std::nullopt;
  return solver.bindings().Instantiate(question);
}

std::vector<Term> KnowledgeBase::AskAll(const Term& formula) {
  const Term question = Rename(formula);
  return Solver(*this).Collect(question, question, 0);
}

std::vector<Term> KnowledgeBase::Beliefs() const {
  std::vector<Term> beliefs;
  Bindings scratch;
  for (const auto& [predicate, table] : tables_) {
    for (const auto& [rank, clause] : table.clauses()) {
      if (!clause.body) beliefs.push_back(HeadOf(clause, scratch));
    }
  }
  std::ranges::sort(beliefs);
  return beliefs;
}

void KnowledgeBase::Announce(bool added, Term belief) {
  const BeliefChange change{added, std::move(belief)};
  for (const Listener& listener : listeners_) listener(change);
}

}  // namespace tandem
