// Running the steps of a body.

#include "agents/agentspeak/body.h"
#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

std::string Quote(const Term& term) { return Abbreviate(term, Failure::kLongestQuote); }

// One step being run.
class Execution {
 public:
  Execution(const BodyStep& step, Reasoner& reasoner, Intention& intention)
      : step_(step),
        reasoner_(reasoner),
        intention_(intention),
        frame_(intention.top()),
        solver_(intention.solver()) {}

  [[gnu::noinline]] Outcome Run() {
    switch (step_.kind) {
      case BodyStep::Kind::kTest: return Test();
      case BodyStep::Kind::kAct: return reasoner_.Act(intention_, step_.formula);
      case BodyStep::Kind::kRequire: return Require(step_.formula);
      case BodyStep::Kind::kRun: return RunValue();
      case BodyStep::Kind::kIf:
        if (!Holds()) frame_.next = step_.otherwise;
        return true;
      case BodyStep::Kind::kWhile:
      case BodyStep::Kind::kWhileAgain:
      case BodyStep::Kind::kFor:
      case BodyStep::Kind::kForAgain: Loop(); return true;
      case BodyStep::Kind::kFork:
        reasoner_.Fork(intention_, step_.branches, step_.origin->kind == Statement::Kind::kAll);
        return true;
      case BodyStep::Kind::kJoin: reasoner_.Join(intention_); return true;
      default: return RaiseEvent();
    }
  }

 private:
  [[nodiscard]] bool Holds() { return solver_.Prove(step_.formula, frame_.base); }
  [[nodiscard]] Term Value() { return solver_.bindings().Instantiate(step_.formula, frame_.base); }

  [[nodiscard]] Failure Misfit(const Term& value) const {
    if (value.is_variable() || value.is_open_literal()) {
      return {"body_var_without_value", "the variable " + Quote(step_.formula) + " has no value"};
    }
    return {"body_var_not_literal", Quote(value) + " is not a literal"};
  }

  // For the steps that are about a goal or a belief.
  Outcome RaiseEvent() {
    Term subject = Value();
    if (!step_.formula.is_literal()) {
      if (!subject.is_literal()) return Misfit(subject);
      if (IsCode(subject.op()) && subject.op() != Operator::kRule) {
        return Failure("body_var_with_op", Quote(subject) + " cannot be a belief or a goal");
      }
      subject = WithDefaultSource(subject);
    }
    if (step_.kind > BodyStep::Kind::kAchieveApart) {
      Revise(subject);
      return true;
    }
    if (step_.may_have_deadline) SetDeadline(subject);
    if (step_.kind == BodyStep::Kind::kAchieve) {
      reasoner_.PostWithin(intention_, {Trigger::Kind::kAchieve, std::move(subject)});
    } else {
      reasoner_.Post({Trigger::Kind::kAchieve, Rename(subject)});
    }
    return true;
  }

  void SetDeadline(const Term& goal) {
    const Term* limit = FindAnnotation(goal, "hard_deadline"_sym);
    if (limit == nullptr || !limit->is_number()) return;
    const std::uint64_t owner = step_.kind == BodyStep::Kind::kAchieve ? intention_.id() : 0;
    reasoner_.SetAlarm(FromSeconds(limit->number() / 1e3),
                       [&reasoner = reasoner_, owner, goal = Rename(goal)] {
                         SettleGoal(reasoner, goal, Failure("deadline_reached", ""), owner);
                       });
  }

  Outcome Test() {
    if (Holds()) return true;
    const Term goal = solver_.bindings().Show(step_.formula, frame_.base);
    if (!goal.is_literal() || goal.op() != Operator::kNone ||
        !reasoner_.HasCandidate(intention_, {Trigger::Kind::kTest, goal})) {
      return Failure("test_goal_failed", "Failed to test '" + Quote(step_.formula) + "'");
    }
    reasoner_.PostWithin(intention_, {Trigger::Kind::kTest, WithDefaultSource(Value())});
    return true;
  }

  Outcome Require(const Term& formula) {
    if (solver_.Prove(formula, frame_.base)) return true;
    return Failure("constraint_failed", "it does not hold");
  }

  Outcome RunValue() {
    const Term value = Value();
    if (!value.is_literal()) return Misfit(value);
    if (IsCode(value.op()) && value.op() < Operator::kPlan) {
      RunInline(intention_, value);
      return true;
    }
    return value.op() <= Operator::kBuiltin ? reasoner_.Act(intention_, value) : Require(value);
  }

  // What a loop's condition and block have bound is undone before each new pass.
  void Loop() {
    std::vector<Solver::Mark>& loops = intention_.loops();
    if (step_.kind == BodyStep::Kind::kFor)
      loops.push_back(solver_.Open(step_.formula, frame_.base));
    if (step_.kind == BodyStep::Kind::kWhile) loops.push_back(solver_.mark());
    if (step_.kind == BodyStep::Kind::kWhileAgain) solver_.Undo(loops.back());
    const bool is_for =
        step_.kind == BodyStep::Kind::kFor || step_.kind == BodyStep::Kind::kForAgain;
    if (is_for ? solver_.Next(loops.back()) : Holds()) return;
    loops.pop_back();
    frame_.next = step_.otherwise;
  }

  void Revise(const Term& belief) {
    KnowledgeBase& beliefs = solver_.knowledge();
    const auto change = [&] {
      if (step_.kind == BodyStep::Kind::kRemove || step_.kind == BodyStep::Kind::kRemoveApart) {
        beliefs.Remove(belief, solver_.bindings());
      } else {
        beliefs.Add(belief,
                    step_.kind == BodyStep::Kind::kAddLast ? Position::kLast : Position::kFirst);
      }
    };
    if (step_.kind == BodyStep::Kind::kReplace) beliefs.RemoveLike(belief);
    if (step_.kind == BodyStep::Kind::kAddApart || step_.kind == BodyStep::Kind::kRemoveApart) {
      change();
    } else {
      reasoner_.ReviseWithin(intention_, change);
    }
  }

  const BodyStep& step_;
  Reasoner& reasoner_;
  Intention& intention_;
  Frame& frame_;
  Solver& solver_;
};

}  // namespace

Outcome Body::Step(Reasoner& reasoner, Intention& intention) const {
  Frame& frame = intention.top();
  const BodyStep& step = steps_[frame.next];
  frame.next = step.next;
  if (!step.is_plain_goal) return Execution(step, reasoner, intention).Run();
  Bindings& bindings = intention.solver().bindings();
  reasoner.PostWithin(intention, {Trigger::Kind::kAchieve,
                                  bindings.InstantiateStructure(step.formula, frame.base)});
  return true;
}

void RunInline(Intention& intention, const Term& body) {
  const Frame& caller = intention.top();
  const SourcePosition position = caller.plan->body->Describe(caller.step).position;
  intention.Inline(
      std::make_shared<Plan>(Plan{.trigger = caller.plan->trigger,
                                  .body = std::make_shared<Body>(BlockOf(body, position), position),
                                  .variables = caller.plan->variables,
                                  .position = position}));
}

}  // namespace tandem::agentspeak
