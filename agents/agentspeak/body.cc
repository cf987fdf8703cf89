#include "agents/agentspeak/body.h"

#include <array>

#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

using Kind = BodyStep::Kind;

// One step being run.
class Execution {
 public:
  Execution(const BodyStep& step, Reasoner& reasoner, Intention& intention)
      : step_(step),
        reasoner_(reasoner),
        intention_(intention),
        frame_(intention.top()),
        solver_(intention.solver()) {}

  Outcome Run() {
    frame_.next = step_.next;
    switch (step_.kind) {
      case Kind::kAchieve:
        reasoner_.PostWithin(intention_, {Trigger::Kind::kAchieve, Subject()});
        return true;
      case Kind::kAchieveApart:
        reasoner_.Post({Trigger::Kind::kAchieve, Rename(Subject())});
        return true;
      case Kind::kTest: return Test();
      case Kind::kAct: return reasoner_.Act(intention_, step_.formula);
      case Kind::kRequire: return Require();
      case Kind::kIf:
        if (!Holds()) frame_.next = step_.otherwise;
        return true;
      case Kind::kWhile:
      case Kind::kWhileAgain:
      case Kind::kFor:
      case Kind::kForAgain: Loop(); return true;
      default: Revise(); return true;
    }
  }

 private:
  [[nodiscard]] bool Holds() { return solver_.Prove(step_.formula, frame_.base); }

  // The belief or goal that the step is about.
  [[nodiscard]] Term Subject() {
    Term value = solver_.bindings().Instantiate(step_.formula, frame_.base);
    if (step_.formula.is_literal()) return value;
    if (!value.is_literal()) throw LogicError(ToString(value) + " cannot be a belief or a goal");
    return WithDefaultSource(value);
  }

  Outcome Test() {
    if (Holds()) return true;
    const Term goal = solver_.bindings().Instantiate(step_.formula, frame_.base);
    if (!goal.is_literal() || reasoner_.plans().Candidates({Trigger::Kind::kTest, goal}).empty()) {
      return Failure("test_goal_failed", "it is not believed");
    }
    reasoner_.PostWithin(intention_, {Trigger::Kind::kTest, WithDefaultSource(goal)});
    return true;
  }

  Outcome Require() {
    const Term formula = solver_.bindings().Peek(step_.formula, frame_.base);
    if (formula.op() == Operator::kBuiltin) return reasoner_.Act(intention_, formula);
    if (Holds()) return true;
    return Failure("constraint_failed", "it does not hold");
  }

  // What a loop's condition and block have bound is undone before each new pass.
  void Loop() {
    if (step_.kind == Kind::kFor) frame_.loops.push_back(solver_.Open(step_.formula, frame_.base));
    if (step_.kind == Kind::kWhile) frame_.loops.push_back(solver_.mark());
    if (step_.kind == Kind::kWhileAgain) solver_.Undo(frame_.loops.back());
    const bool is_for = step_.kind == Kind::kFor || step_.kind == Kind::kForAgain;
    if (is_for ? solver_.Next(frame_.loops.back()) : Holds()) return;
    frame_.loops.pop_back();
    frame_.next = step_.otherwise;
  }

  void Revise() {
    KnowledgeBase& beliefs = solver_.knowledge();
    const Term belief = Subject();
    const auto change = [&] {
      if (step_.kind == Kind::kRemove || step_.kind == Kind::kRemoveApart) {
        beliefs.Remove(belief, solver_.bindings());
      } else {
        beliefs.Add(belief, step_.kind == Kind::kAddLast ? Position::kLast : Position::kFirst);
      }
    };
    if (step_.kind == Kind::kReplace) beliefs.RemoveLike(belief);
    if (step_.kind == Kind::kAddApart || step_.kind == Kind::kRemoveApart) {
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

Body::Body(std::vector<BodyStep> steps) : steps_(std::move(steps)) {
  const auto land = [this](std::uint32_t target) {
    while (target < steps_.size() && steps_[target].kind == Kind::kJump)
      target = steps_[target].next;
    return target < steps_.size() ? target : Frame::kFinished;
  };
  for (BodyStep& step : steps_) {
    step.next = land(step.next);
    step.otherwise = land(step.otherwise);
  }
}

PlanBody::Site Body::Describe(std::uint32_t step) const {
  static constexpr auto kPrefixes =
      std::to_array<std::string_view>({"!", "!!", "?", "+", "+>", "++", "-", "--", "-+", "", "",
                                       "if ", "while ", "while ", "for ", "for ", ""});
  static_assert(kPrefixes.size() == static_cast<std::size_t>(Kind::kJump) + 1);
  const BodyStep& described = steps_[step];
  return {described.formula, described.position,
          kPrefixes[static_cast<std::size_t>(described.kind)]};
}

Outcome Body::Step(Reasoner& reasoner, Intention& intention) const {
  return Execution(steps_[intention.top().next], reasoner, intention).Run();
}

}  // namespace tandem::agentspeak
