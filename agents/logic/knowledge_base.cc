#include "agents/logic/knowledge_base.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/logic/builtins.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/open_literal.h"
#include "agents/logic/solver.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

using Id = ClauseTable::Id;
constexpr Id kNoClause = ClauseTable::kNoClause;

const Term& CheckLiteral(const Term& term) {
  if (!term.is_literal()) throw LogicError(Abbreviate(term, 200) + " cannot be a belief");
  return term;
}

Clause ClauseOf(const Term& rule) {
  const Pattern pattern = Generalise(rule);
  return {CheckLiteral(pattern.term[0]), pattern.term[1], pattern.slots};
}

ClauseTable::Scan CandidatesIn(ClauseTable& table, const Term& pattern) {
  ClauseTable::Scan scan(table, FirstArgumentKey(pattern));
  if (scan.is_long() && pattern.is_literal()) scan.Narrow(pattern.args());
  return scan;
}

// Leaves `pattern` bound to the belief that it finds.
Id FindMatch(ClauseTable& table, const Term& pattern, Bindings& bindings) {
  const Bindings::Mark before = bindings.mark();
  const auto matches = [&](Id id) {
    if (!table[id].body && bindings.MatchLiteral(pattern, 0, ValueOf(table[id]))) return true;
    bindings.Undo(before);
    return false;
  };
  if (const Id same = table.Find({pattern}); same != kNoClause && matches(same)) return same;
  ClauseTable::Scan scan = CandidatesIn(table, pattern);
  Id id = scan.Next();
  while (id != kNoClause && !matches(id)) id = scan.Next();
  return id;
}

// Calls `visit(table, id)` for each clause that might match `pattern`, or for all if it is none.
template <class Visit>
void ForEachCandidate(const PredicateMap<ClauseTable>& tables, const Term& pattern, Visit visit) {
  const auto walk = [&](ClauseTable& table) {
    ClauseTable::Scan scan = CandidatesIn(table, pattern);
    for (Id id = scan.Next(); id != kNoClause; id = scan.Next()) visit(table, id);
  };
  if (pattern.is_literal()) {
    if (ClauseTable* table = tables.Find(Predicate::Of(pattern))) return walk(*table);
    return;
  }
  // NOLINTNEXTLINE(modernize-loop-convert): a listener may add tables.
  for (std::size_t i = 0; i < tables.entries().size(); ++i) {
    auto& [predicate, table] = *tables.entries()[i];
    if (!pattern || OpenLiteral::Of(pattern).Admits(predicate.functor)) walk(table);
  }
}

}  // namespace

Term ValueOf(const Clause& clause) {
  if (!clause.body && clause.slots == 0) return clause.head;
  Bindings scratch;
  return scratch.Instantiate(clause.body ? RuleTerm(clause.head, clause.body) : clause.head,
                             scratch.Allocate(clause.slots));
}

bool KnowledgeBase::Add(const Term& belief, Position position) {
  if (belief.op() == Operator::kRule) return AddRule(ClauseOf(belief), position);
  const Term sourced = WithDefaultSource(CheckLiteral(belief));
  Pattern pattern = Generalise(sourced);
  ClauseTable& table = tables_[Predicate::Of(sourced)];
  const Id known = table.Find({pattern.term});
  if (known == kNoClause) {
    table.Insert({std::move(pattern.term), {}, pattern.slots}, position);
    Announce(true, Rename(sourced));
    return true;
  }
  Clause& clause = table[known];
  const std::vector<Term> news = AnnotationsBeyond(pattern.term, clause.head);
  if (news.empty()) return false;
  clause.head = Annotated(clause.head, news);
  clause.slots = std::max(clause.slots, pattern.slots);
  Announce(true, ValueOf({WithAnnotations(pattern.term, news), {}, pattern.slots}));
  return true;
}

void KnowledgeBase::AddApart(const Term& belief) {
  tables_[Predicate::Of(CheckLiteral(belief))].Insert({belief}, Position::kFirst);
  Announce(true, belief);
}

bool KnowledgeBase::AddRule(Clause rule, Position position) {
  rule.head = WithDefaultSource(CheckLiteral(rule.head));
  ClauseTable& table = tables_[Predicate::Of(rule.head)];
  const Id known = table.Find(rule);
  if (known != kNoClause && table[known].head == rule.head) return false;
  table.Insert(std::move(rule), position);
  if (builtins_ != nullptr) builtins_->OnNewRule();
  return true;
}

bool KnowledgeBase::Remove(const Term& pattern) {
  Bindings scratch;
  return Remove(Rename(pattern), scratch);
}

bool KnowledgeBase::Remove(const Term& pattern, Bindings& bindings) {
  if (pattern.op() == Operator::kRule) return RemoveRule(ClauseOf(pattern));
  return Strip(WithDefaultSource(CheckLiteral(pattern)), bindings);
}

bool KnowledgeBase::RemoveRule(const Clause& rule) {
  ClauseTable* table = FindTable(Predicate::Of(rule.head));
  const Id id = table != nullptr ? table->Find(rule) : kNoClause;
  if (id != kNoClause) table->Erase(id);
  return id != kNoClause;
}

bool KnowledgeBase::RemoveAnnotations(const Term& pattern) {
  Bindings scratch;
  return Strip(Rename(CheckLiteral(pattern)), scratch);
}

bool KnowledgeBase::Strip(const Term& pattern, Bindings& bindings) {
  ClauseTable* table = FindTable(Predicate::Of(pattern));
  const Id id = table != nullptr ? FindMatch(*table, pattern, bindings) : kNoClause;
  if (id == kNoClause) return false;
  const Term removed = bindings.Instantiate(pattern);
  Term& head = (*table)[id].head;
  const bool is_all = head.annotations() == removed.annotations();
  if (!is_all) head = WithAnnotations(head, AnnotationsBeyond(head, removed));
  if (is_all || !HasSource(head)) table->Erase(id);
  Announce(false, Rename(removed));
  return true;
}

bool KnowledgeBase::RemoveLike(const Term& belief) {
  const auto anything = [](const Term&) { return Term::Variable(); };
  Bindings scratch;
  return Remove(CheckLiteral(belief).Rebuilt(anything, Rename(belief.annotations())), scratch);
}

void KnowledgeBase::Replace(const Term& belief) {
  RemoveLike(belief);
  Add(belief);
}

void KnowledgeBase::Abolish(const Term& pattern) {
  if (!pattern.is_variable() && !pattern.is_open_literal()) CheckLiteral(pattern);
  ForEachCandidate(tables_, pattern, [&](ClauseTable& table, Id id) {
    if (table[id].body) return;
    Term belief = ValueOf(table[id]);
    if (!CanUnify(pattern, belief)) return;
    table.Erase(id);
    Announce(false, std::move(belief));
  });
}

void KnowledgeBase::RemoveRules() {
  ForEachCandidate(tables_, {}, [](ClauseTable& table, Id id) {
    if (table[id].body) table.Erase(id);
  });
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
  for (const Clause& clause : Clauses()) {
    if (!clause.body) beliefs.push_back(ValueOf(clause));
  }
  std::ranges::sort(beliefs);
  return beliefs;
}

std::vector<Clause> KnowledgeBase::Clauses(const Term& pattern) const {
  std::vector<Clause> clauses;
  ForEachCandidate(tables_, pattern,
                   [&](ClauseTable& table, Id id) { clauses.push_back(table[id]); });
  return clauses;
}

void KnowledgeBase::Announce(bool added, Term belief) {
  const BeliefChange change{added, std::move(belief)};
  for (const Listener& listener : listeners_) listener(change);
}

}  // namespace tandem
