#include <algorithm>

#include <fmt/core.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

// Follows one plan or rule in the order that it runs, noting which variables may have values.
class Flow {
 public:
  Flow(const std::vector<VariableSyntax>& variables, std::vector<Warning>& warnings)
      : variables_(variables), warnings_(warnings), notes_(variables.size()) {}

  void Inherit(std::uint32_t count) {
    for (std::uint32_t slot = 0; slot < count; ++slot)
      notes_[slot] = {.may_be_bound = true, .excused = true};
  }

  // Its variables are often there only to say what the arguments are.
  void Head(const Term& head, bool is_documentation) {
    ForEachVariable(head, [&](const Term& slot) {
      notes_[slot.slot()].may_be_bound = true;
      notes_[slot.slot()].is_documentation = is_documentation;
    });
  }

  void Formula(const Term& formula, const SourcePosition& position) {
    const Operator op = formula.op();
    if (op == Operator::kNot) return Locally([&] { Formula(formula[0], position); });
    if (op == Operator::kUnify) CheckIncrement(formula, position);
    if (IsGathering(formula)) {
      Locally([&] { Mention(formula, position); });
      return Mention(formula[2], position);
    }
    const bool is_connective = op == Operator::kAnd || op == Operator::kOr;
    if (!is_connective && !IsComparison(op) && !IsPrinting(formula))
      return Mention(formula, position);
    for (const Term& part : formula.args()) {
      if (is_connective) {
        Formula(part, position);
      } else {
        part.is_slot() ? Need(part, position) : Mention(part, position);
      }
    }
  }

  void Body(const Block& block) {
    for (const Statement& step : block) {
      const bool is_loop =
          step.kind == Statement::Kind::kFor || step.kind == Statement::Kind::kWhile;
      is_loop ? Locally([&] { Step(step); }) : Step(step);
    }
  }

  void ReportLoneVariables() {
    std::string names;
    const VariableSyntax* first = nullptr;
    for (std::size_t slot = 0; slot < variables_.size(); ++slot) {
      const VariableSyntax& variable = variables_[slot];
      if (variable.uses > 1 || notes_[slot].excused || variable.name.name().starts_with('_'))
        continue;
      if (notes_[slot].is_documentation && Namesake(slot).empty()) continue;
      if (first == nullptr) first = &variable;
      names += (names.empty() ? "" : ", ") + variable.name.name();
    }
    if (first == nullptr) return;
    const bool is_one = names == first->name.name();
    const std::string namesake = Namesake(first - variables_.data());
    warnings_.push_back(
        {first->position,
         fmt::format("the variable{} {} {} used only once", is_one ? "" : "s", names,
                     is_one ? "is" : "are"),
         namesake.empty() ? "if that is meant, write _" + first->name.name() : namesake});
  }

 private:
  struct Note {
    bool may_be_bound = false;
    bool was_bound = false;
    bool is_documentation = false;
    bool excused = false;  // From being reported as used once.
  };

  void Step(const Statement& step) {
    const bool stores = step.prefix.starts_with('+') || step.prefix == "-+";
    if (step.formula.is_slot() || (stores && !IsCode(step.formula.op()))) {
      Need(step.formula, step.position);
    } else {
      Formula(step.formula, step.position);
    }
    Body(step.parts);
  }

  // For a negation, a loop or `.findall`, whose bindings end with it.
  template <class Part>
  void Locally(Part part) {
    const std::size_t before = newly_bound_.size();
    part();
    for (; newly_bound_.size() > before; newly_bound_.pop_back()) {
      Note& note = notes_[newly_bound_.back()];
      note.may_be_bound = false;
      note.was_bound = true;
    }
  }

  void Bind(const Term& slot) {
    if (!std::exchange(notes_[slot.slot()].may_be_bound, true)) newly_bound_.push_back(slot.slot());
  }

  void CheckIncrement(const Term& equation, const SourcePosition& position) {
    const Term& sum = equation[1];
    if (!equation[0].is_slot() || !sum.is_expression() ||
        (sum.op() != Operator::kAdd && sum.op() != Operator::kSubtract) || sum[0] != equation[0] ||
        !sum[1].is_number() || sum[1].number() == 0) {
      return;
    }
    warnings_.push_back({position, "this can never hold, because a variable keeps its value",
                         "give the result a new name, or keep it in a belief with -+"});
  }

  static bool IsGathering(const Term& call) {
    return call.is_literal() && call.arity() == 3 &&
           (call.functor() == ".findall"_sym || call.functor() == ".setof"_sym);
  }

  static bool IsPrinting(const Term& call) {
    return call.is_literal() &&
           (call.functor() == ".print"_sym || call.functor() == ".println"_sym);
  }

  // "did you mean" for another variable that is spelled almost alike. `X1` and `X2` are not.
  [[nodiscard]] std::string Namesake(std::size_t slot) const {
    constexpr std::size_t kShortest = 4;
    const std::string& name = variables_[slot].name.name();
    if (name.size() < kShortest || variables_.size() > 1000) return "";
    std::vector<std::string> others;
    for (const VariableSyntax& other : variables_) {
      const std::string& spelling = other.name.name();
      if (spelling != name && spelling.size() >= kShortest - 1 && spelling[0] == name[0] &&
          spelling.find_first_of("0123456789") == std::string::npos) {
        others.push_back(spelling);
      }
    }
    return DidYouMean(name, others);
  }

  // A use that may bind its variables, but for those in arithmetic.
  void Mention(const Term& term, const SourcePosition& position) {
    if (term.is_string()) return ExcuseInterpolated(term.string());
    if (term.is_expression() && IsArithmetic(term.op())) return Need(term, position);
    if (term.is_slot()) Bind(term);
    if (IsCode(term.op()) || term.is_cons()) {
      return ForEachVariable(term, [this](const Term& slot) { Bind(slot); });
    }
    // `.findall(X + 1, p(X), L)` has its formula last.
    if (term.op() == Operator::kBuiltin && term.arity() > 1 && term[1].is_literal())
      Mention(term[1], position);
    for (const Term& part : term.args()) {
      if (term.op() != Operator::kBuiltin || !part.is_literal() || &part != &term[1])
        Mention(part, position);
    }
    if (!term.annotations().is_empty_list()) Mention(term.annotations(), position);
  }

  void Need(const Term& term, const SourcePosition& position) {
    if (term.is_expression() && term.op() == Operator::kBuiltin) return Mention(term, position);
    if (!term.is_slot()) {
      if (term.is_cons()) return Mention(term, position);
      for (const Term& part : term.args()) Need(part, position);
      if (!term.annotations().is_empty_list()) Mention(term.annotations(), position);
      return;
    }
    Note& note = notes_[term.slot()];
    if (note.may_be_bound || term.functor().name().starts_with('_')) return;
    const bool was_bound = std::exchange(note, {.may_be_bound = true, .excused = true}).was_bound;
    const VariableSyntax& variable = variables_[term.slot()];
    if (was_bound) {
      warnings_.push_back({position, "the variable " + variable.name.name() + " is unbound here",
                           "what 'not', a loop or .findall binds lasts only inside it"});
      return;
    }
    const std::string namesake = Namesake(term.slot());
    warnings_.push_back({variable.position.line > 0 ? variable.position : position,
                         "the variable " + variable.name.name() + " is never bound before this use",
                         namesake.empty()
                             ? "give it a value in the trigger, the context or an earlier step"
                             : namesake});
  }

  // For `.puts("#{X}")`.
  void ExcuseInterpolated(std::string_view text) {
    if (text.find("#{") == std::string_view::npos) return;
    for (std::size_t slot = 0; slot < variables_.size(); ++slot) {
      if (text.find("#{" + variables_[slot].name.name() + '}') != std::string_view::npos)
        notes_[slot].excused = true;
    }
  }

  const std::vector<VariableSyntax>& variables_;
  std::vector<Warning>& warnings_;
  std::vector<Note> notes_;
  std::vector<std::uint32_t> newly_bound_;
};

}  // namespace

std::vector<Warning> CheckVariables(const Syntax& syntax) {
  std::vector<Warning> warnings;
  for (const ClauseSyntax& rule : syntax.clauses) {
    if (!rule.body) continue;
    Flow flow(rule.variables, warnings);
    flow.Head(rule.head, /*is_documentation=*/false);
    flow.Formula(rule.body, rule.position);
    flow.ReportLoneVariables();
  }
  ForEachPlan(syntax.plans, [&](const PlanSyntax& plan) {
    if (plan.generated) return;
    Flow flow(plan.variables, warnings);
    flow.Head(plan.label, /*is_documentation=*/false);
    flow.Head(plan.trigger.literal, plan.body.empty() || plan.trigger.is_failure());
    flow.Inherit(plan.inherited);
    flow.Formula(plan.context, plan.position);
    flow.Formula(plan.goal_condition, plan.position);
    flow.Body(plan.body);
    flow.ReportLoneVariables();
  });
  return warnings;
}

}  // namespace tandem::agentspeak
