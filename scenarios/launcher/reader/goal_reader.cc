#include "scenarios/launcher/reader/goal_reader.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "agents/agentspeak/parser.h"
#include "agents/logic/variables.h"
#include "agents/platform/codec.h"
#include "agents/robot/cell/goal_facts.h"
#include "agents/robot/cell/layout.h"
#include "vision/palette.h"

namespace tandem::launcher {
namespace {

constexpr const char* kSortAll =
    "goal :- to_come(0) & not (piece(P) & not sorted(P) & not excused(P)).";
constexpr const char* kFillOrders =
    "goal :- not (order(Slot, _, _, Angle) & not (place(P, Slot) & sorted(P) & angle(P, Angle, "
    "0.09))).";

std::vector<Term> RulesIn(const std::string& text) {
  const Program program = agentspeak::ParseProgram({"goal", text});
  if (!program.plans.empty() || !program.goals.empty()) {
    throw InputError("error: there may be rules and beliefs here, but no plans or goals");
  }
  std::vector<Term> rules;
  for (const Clause& clause : program.clauses) rules.push_back(ValueOf(clause));
  return rules;
}

// The first line of a report says what is wrong, and the next two show where.
std::vector<Term> RulesIn(const std::string& text, const Setting& source) {
  try {
    return RulesIn(text);
  } catch (const InputError& error) {
    constexpr std::string_view kLead = "error: ";
    const std::string_view report = error.what();
    const std::string_view cause = report.substr(report.find(kLead) + kLead.size());
    source.Fail(fmt::format("in {}: {}", source.path(), cause.substr(0, cause.find("\nhint"))),
                "it is written as in AgentSpeak; docs/goals.md has examples");
  }
}

// A comparison gives no variable a value, and one that has none is greater than any number.
void CheckComparisons(const Term& formula, std::set<std::string>& bound, const Setting& source) {
  const Operator op = formula.op();
  if (op == Operator::kAnd || op == Operator::kOr || op == Operator::kNot ||
      op == Operator::kRule) {
    for (const Term& part : formula.args()) CheckComparisons(part, bound, source);
    return;
  }
  const bool compares = op >= Operator::kEqual && op <= Operator::kGreaterOrEqual;
  ForEachVariable(formula, [&](const Term& variable) {
    const std::string name = variable.functor().name();
    if (!bound.insert(name).second || !compares) return;
    source.Fail(fmt::format("{} is compared before anything has given it a value", name),
                "is it misspelt? A fact must come first, as in time(P, T) & T < 60");
  });
}

// Finds names that nothing answers to, which would leave a goal unmet with no word of why.
class GoalChecker {
 public:
  GoalChecker(const robot::Cell& cell, const std::vector<Term>& rules) {
    const auto add = [&](const auto& facts) {
      for (const auto& [name, arity] : facts) known_.push_back(fmt::format("{}/{}", name, arity));
    };
    add(robot::kFactsOfPieces);
    add(robot::kFactsOfTheRun);
    add(robot::kFactsOfTheCell);
    add(robot::kBuiltinsOfGoals);
    for (const Term& rule : rules)
      known_.push_back(KeyOf(rule.op() == Operator::kRule ? rule[0] : rule));
    values_["shape/2"] = NamesOf(robot::PieceShapes(cell));
    values_["place/2"] = NamesOf(cell.places);
    for (const vision::NamedColour& colour : vision::kPalette)
      values_["colour/2"].emplace_back(colour.name);
  }

  void Check(const std::vector<Term>& rules, const Setting& source) const {
    for (const Term& rule : rules) {
      if (rule.op() != Operator::kRule) continue;
      CheckFormula(rule[1], source);
      std::set<std::string> bound;
      CheckComparisons(rule, bound, source);
    }
  }

 private:
  static std::string KeyOf(const Term& literal) {
    return fmt::format("{}/{}", literal.functor().name(), literal.arity());
  }

  void CheckKnown(const Term& call, const Setting& source) const {
    if (std::ranges::count(known_, KeyOf(call)) > 0) return;
    source.Fail(fmt::format("a goal cannot ask for {}", KeyOf(call)), Suggest(KeyOf(call), known_));
  }

  void CheckFunctions(const Term& term, const Setting& source) const {
    if (term.is_expression() && term.op() == Operator::kBuiltin) CheckKnown(term, source);
    for (const Term& part : term.args()) CheckFunctions(part, source);
  }

  void CheckFormula(const Term& formula, const Setting& source) const {
    const Operator op = formula.op();
    if (op == Operator::kAnd || op == Operator::kOr || op == Operator::kNot) {
      for (const Term& part : formula.args()) CheckFormula(part, source);
      return;
    }
    CheckFunctions(formula, source);
    if (!formula.is_literal() || (op != Operator::kNone && op != Operator::kBuiltin)) return;
    CheckKnown(formula, source);
    if (KeyOf(formula) == ".count/2") CheckFormula(formula[0], source);
    const auto values = values_.find(KeyOf(formula));
    if (values == values_.end() || !formula[1].is_atom()) return;
    const std::string name = ToText(formula[1]);
    if (std::ranges::count(values->second, name) > 0) return;
    source.Fail(fmt::format("there is no {} called '{}'", formula.functor().name(), name),
                Suggest(name, values->second));
  }

  std::vector<std::string> known_;
  std::map<std::string, std::vector<std::string>> values_;  // Of a fact's second argument.
};

}  // namespace

std::optional<Setting> FindGoal(const Section& scenario) {
  std::optional<Setting> goal = scenario.Optional("goal");
  if (goal && goal->Text() == "none") goal.reset();
  return goal;
}

std::string ReadGoal(const Section& scenario, const robot::Cell& cell) {
  const auto goal = FindGoal(scenario);
  const auto more = scenario.Optional("rules");
  const auto has_order = [](const robot::Place& place) { return place.order.has_value(); };
  std::vector<Term> own;
  if (goal) {
    std::string formula = goal->Text();
    formula.erase(formula.find_last_not_of(". \n") + 1);
    own = RulesIn("goal :- " + formula + " .", *goal);
  } else {
    own = RulesIn(std::ranges::any_of(cell.places, has_order) ? kFillOrders : kSortAll);
  }
  const std::vector<Term> others = more ? RulesIn(more->Text(), *more) : std::vector<Term>();
  std::vector<Term> all = own;
  all.insert(all.end(), others.begin(), others.end());

  const GoalChecker checker(cell, all);
  if (goal) checker.Check(own, *goal);
  if (more) checker.Check(others, *more);
  return Encode(Term::List(all)).SerializeAsString();
}

}  // namespace tandem::launcher
