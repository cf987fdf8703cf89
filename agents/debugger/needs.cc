#include "agents/debugger/needs.h"

#include <algorithm>

#include "agents/logic/bindings.h"
#include "agents/logic/variables.h"

namespace tandem::debugger {
namespace {

using Needs = std::vector<Need>;

// Rules may be recursive, and tables huge.
constexpr int kMostFormulasVisited = 200;
constexpr std::size_t kMostNeeds = 8;

Needs Join(Needs needs, const Needs& more) {
  for (const Need& need : more) {
    const auto is_same = [&](const Need& other) {
      return ToString(other.literal) == ToString(need.literal);
    };
    if (needs.size() < kMostNeeds && std::ranges::none_of(needs, is_same)) needs.push_back(need);
  }
  return needs;
}

class Analysis {
 public:
  explicit Analysis(KnowledgeBase& beliefs) : beliefs_(beliefs) {}

  // What keeps `formula` false.
  Needs ToHold(const Term& formula) {
    if (!formula.is_literal() || ++visited_ > kMostFormulasVisited) return {};
    switch (formula.op()) {
      case Operator::kNone: return ToBelieve(formula);
      case Operator::kNot: return ToFail(formula[0]);
      case Operator::kBuiltin: return InArguments(formula);
      case Operator::kAnd:
      case Operator::kOr: {
        const Needs left = ToHold(formula[0]);
        const Needs right = ToHold(formula[1]);
        const bool one_is_enough = formula.op() == Operator::kOr && (left.empty() || right.empty());
        return one_is_enough ? Needs() : Join(left, right);
      }
      default: return {};
    }
  }

 private:
  // What keeps `formula` true.
  Needs ToFail(const Term& formula) {
    if (!formula.is_literal() || !ToHold(formula).empty() || visited_ > kMostFormulasVisited)
      return {};
    if (formula.op() == Operator::kNot) return ToHold(formula[0]);
    Needs needs;
    if (formula.op() == Operator::kAnd || formula.op() == Operator::kOr) {
      for (const Term& part : formula.args()) needs = Join(needs, ToFail(part));
    } else if (formula.op() == Operator::kNone) {
      for (const Clause& match : Matches(formula)) {
        needs = Join(needs, match.body ? ToFail(match.body) : Needs{{match.head, true}});
      }
    }
    return needs;
  }

  Needs ToBelieve(const Term& literal) {
    Needs needs;
    for (const Clause& match : Matches(literal)) {
      const Needs of_this = match.body ? ToHold(match.body) : Needs();
      if (of_this.empty()) return {};
      needs = Join(needs, of_this);
    }
    return needs.empty() ? Needs{{literal}} : needs;
  }

  Needs InArguments(const Term& call) {
    Needs needs;
    for (const Term& argument : call.args()) {
      const bool is_formula =
          argument.is_literal() && (argument.op() != Operator::kNone ||
                                    beliefs_.FindTable(Predicate::Of(argument)) != nullptr);
      if (is_formula) needs = Join(needs, ToHold(argument));
    }
    return needs;
  }

  // The first few beliefs and rules for `literal`, as values.
  std::vector<Clause> Matches(const Term& literal) {
    std::vector<Clause> matches;
    ClauseTable* table = beliefs_.FindTable(Predicate::Of(literal));
    if (table == nullptr) return matches;
    ClauseTable::Scan scan(*table, FirstArgumentKey(literal));
    for (auto id = scan.Next(); id != ClauseTable::kNoClause && matches.size() < kMostNeeds;
         id = scan.Next()) {
      const Clause& clause = (*table)[id];
      Bindings bindings;
      const Base base = bindings.Allocate(clause.slots);
      if (bindings.Match(clause.head, base, literal, Bindings::Side::kRight)) {
        matches.push_back({bindings.Show(clause.head, base),
                           clause.body ? bindings.Show(clause.body, base) : Term()});
      }
      bindings.Undo({});
    }
    return matches;
  }

  KnowledgeBase& beliefs_;
  int visited_ = 0;
};

}  // namespace

std::vector<Need> NeedsOf(const Term& formula, KnowledgeBase& beliefs) {
  try {
    return Analysis(beliefs).ToHold(Rename(formula));
  } catch (const LogicError&) {
    return {};  // The intention meets the same error itself, and fails with it.
  }
}

}  // namespace tandem::debugger
