#include "agents/bdi/plan_choice.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/logic/relations.h"

namespace tandem {
namespace {

constexpr std::uint32_t kNoFrame = Frame::kNoFrame;
constexpr std::size_t kHeadroom = 1000;

}  // namespace

std::optional<std::size_t> ByPriority(const Trigger& /*event*/, std::span<const Option> options) {
  const auto priority = [](const Option& option) {
    const Term* given = FindAnnotation(option.plan->label, "priority"_sym);
    return given != nullptr && given->is_number() ? given->number() : 0;
  };
  return std::ranges::max_element(options, {}, priority) - options.begin();
}

bool PlanChoice::HasCandidate(const Intention& intention, const Trigger& event) const {
  const std::vector<Frame>& frames = intention.frames_;
  for (auto scope = intention.scope(); scope != kNoFrame; scope = frames[scope].outer_scope) {
    if (frames[scope].plan->subplans->Candidates(event)) return true;
  }
  return plans_.Candidates(event) != nullptr;
}

[[gnu::noinline]] void PlanChoice::GatherShelves(const Intention& intention, const Trigger& event,
                                                 bool only_subplans) {
  shelves_.clear();
  const std::vector<Frame>& frames = intention.frames_;
  for (auto scope = intention.scope(); scope != kNoFrame; scope = frames[scope].outer_scope) {
    if (auto family = frames[scope].plan->subplans->Candidates(event)) {
      shelves_.push_back({std::move(family), scope});
    }
    if (only_subplans) return;
  }
  if (auto family = plans_.Candidates(event)) shelves_.push_back({std::move(family), kNoFrame});
}

// Only a goal that calls itself, or that its failure plan tries again, is ended early: any other
// may have failure plans of its own. Nor is one whose end a plan waits to hear of.
inline bool PlanChoice::IsTailCall(const Frame& caller, std::uint32_t index,
                                   const Trigger& event) const {
  using Kind = Trigger::Kind;
  if (caller.next != Frame::kFinished || caller.borrowed || !event.is_goal()) return false;
  const bool is_retry = caller.event.kind == Kind::kAchieveFailed && event.kind == Kind::kAchieve;
  const Kind state = event.is_test() ? Kind::kTestState : Kind::kAchieveState;
  return (caller.event.kind == event.kind || is_retry) &&
         Predicate::Of(caller.event.literal) == Predicate::Of(event.literal) &&
         shelves_.front().scope != index &&
         !(plans_.Has(state) && plans_.Names(state, Predicate::Of(event.literal)));
}

// Every subgoal comes this way, so it is compiled as one piece, with what is rare left out.
[[gnu::flatten]] PlanChoice::Result PlanChoice::Adopt(Intention& intention, const Trigger& event,
                                                      bool only_subplans) {
  rejections_.clear();
  chosen_ = nullptr;
  departed_plan_.reset();
  // Often there is one shelf, as there was for the last event, and then nothing is allocated.
  if (const PlanLibrary::Family* filed = plans_.Filed(event);
      filed != nullptr && intention.scope() == kNoFrame && shelves_.size() == 1) [[likely]] {
    if (shelves_.front().family != *filed) shelves_.front().family = *filed;
    shelves_.front().scope = kNoFrame;
  } else {
    GatherShelves(intention, event, only_subplans);
    if (shelves_.empty()) return Result::kNoCandidate;
  }

  const Frame::Exit exit = MakeWay(intention, event);
  Solver& solver = intention.solver_;
  Fit fit;
  const Result result =
      choices_.plan ? AskChooser(intention, event, fit) : TakeFirst(intention, event, fit);
  intention.departed_goal_.Clear();
  if (result != Result::kAdopted) return result;

  chosen_ = fit.plan.get();
  const bool atomic = intention.atomic() || chosen_->atomic;
  Frame& frame = intention.frames_.emplace_back(std::move(fit.plan), event, fit.base, exit);
  frame.scope = fit.scope;
  if (chosen_->subplans) [[unlikely]]
    frame.scope = intention.frames_.size() - 1;
  frame.outer_scope = fit.scope;
  frame.bound = bound_before_;
  frame.adopted = solver.mark().bindings.bound;
  frame.atomic = atomic;
  return result;
}

// Readies the intention for one more frame, and says what is to be left when that ends. A failure
// plan, or a last call, ends as the frame that it succeeds would have.
inline Frame::Exit PlanChoice::MakeWay(Intention& intention, const Trigger& event) {
  std::vector<Frame>& frames = intention.frames_;
  Solver& solver = intention.solver_;
  const std::uint32_t depth = frames.size();
  const std::uint32_t failed = std::exchange(intention.failed_frame_, kNoFrame);
  const auto remember = [&] {
    bound_before_ = solver.mark().bindings.bound;
    if (!event.literal.is_ground()) solver.bindings().Remember(event.literal);
  };
  if (depth > 0 && IsTailCall(frames.back(), depth - 1, event)) {
    Frame& caller = frames.back();
    const Frame::Exit exit = caller.exit;
    departed_plan_.swap(caller.plan);
    departed_step_ = caller.step;
    intention.departed_goal_ = std::move(caller.event.literal);
    intention.Return();
    remember();
    return exit;
  }
  // There is always room for the failure that the limit itself causes, and for a few more.
  if (depth >= Intention::kMaxDepth) [[unlikely]] {
    Intention::CheckDepth(event.is_failure() ? depth - kHeadroom : depth);
  }
  remember();
  if (failed != kNoFrame) [[unlikely]]
    return frames[failed].exit;
  return {depth, static_cast<std::uint32_t>(intention.loops_.size()), solver.mark()};
}

// Makes room for `plan` at `fit.base`, and matches its trigger.
inline bool PlanChoice::Fits(Intention& intention, const Plan& plan, Fit& fit,
                             const Term& literal) {
  Bindings& bindings = intention.solver_.bindings();
  fit.base = plan.inherited > 0 ? intention.Inherit(plan, fit.scope)
                                : bindings.Allocate(plan.variables.size());
  const Term& pattern = plan.trigger.literal;
  if (!pattern.is_literal()) return bindings.Match(pattern, fit.base, literal);
  return bindings.MatchFresh(pattern, fit.base, literal) &&
         (plan.admits == nullptr || plan.admits(bindings, fit.base));
}

inline PlanChoice::Result PlanChoice::TakeFirst(Intention& intention, const Trigger& event,
                                                Fit& fit) {
  Solver& solver = intention.solver_;
  const Solver::Mark start = solver.mark();
  const auto applies = [&](const std::shared_ptr<const Plan>& plan) {
    if (Fits(intention, *plan, fit, event.literal) && Holds(solver, *plan, fit.base)) {
      // A plan that calls itself last keeps its one reference, which is quicker than counting.
      if (plan == departed_plan_) {
        fit.plan.swap(departed_plan_);
      } else {
        fit.plan = plan;
      }
      return true;
    }
    solver.Undo(start);
    return false;
  };
  const Term everything;
  for (const Shelf& shelf : shelves_) {
    fit.scope = shelf.scope;
    if (shelf.family->Search(shows_values_ ? everything : event.literal, applies))
      return Result::kAdopted;
  }
  return Result::kNoneApplies;
}

[[gnu::noinline]] PlanChoice::Result PlanChoice::AskChooser(Intention& intention,
                                                            const Trigger& event, Fit& fit) {
  Solver& solver = intention.solver_;
  const Solver::Mark start = solver.mark();
  std::vector<Option> options;
  std::vector<std::uint32_t> scopes;
  const auto note = [&](const std::shared_ptr<const Plan>& plan) {
    options.push_back(
        {plan, ToVector(intention.CopySlots(*plan, fit.base, plan->variables.size()))});
    scopes.push_back(fit.scope);
  };
  const auto consider = [&](const std::shared_ptr<const Plan>& plan) {
    const bool fits = Fits(intention, *plan, fit, event.literal);
    if (fits && plan->context && HasAnnotation(plan->label, Term::Atom("all_unifs"_sym))) {
      for (const auto search = solver.Open(plan->context, fit.base); solver.Next(search);) {
        note(plan);
      }
    } else if (fits && Holds(solver, *plan, fit.base)) {
      note(plan);
    }
    solver.Undo(start);
    return false;
  };
  for (const Shelf& shelf : shelves_) {
    fit.scope = shelf.scope;
    shelf.family->Search(event.literal, consider);
  }
  if (options.empty()) return Result::kNoneApplies;

  const std::optional<std::size_t> index = choices_.plan(event, options);
  if (!index) return Result::kRefused;
  const Option& option = options.at(*index);
  fit = {option.plan, solver.bindings().Allocate(option.values.size()), scopes[*index]};
  intention.FillSlots(*option.plan, fit.base, Term::List(option.values));
  const bool fits = solver.bindings().Match(option.plan->trigger.literal, fit.base, event.literal);
  return fits ? Result::kAdopted : Result::kRefused;
}

inline bool PlanChoice::Holds(Solver& solver, const Plan& plan, Base base) {
  const Term& context = plan.context;
  if (!context) return true;
  if (IsComparison(context.op()) && !shows_values_) {
    if (Relate(solver.bindings(), context, base)) return true;
    rejections_.push_back({&plan, 0});
    return false;
  }
  return Search(solver, plan, base);
}

[[gnu::noinline]] bool PlanChoice::Search(Solver& solver, const Plan& plan, Base base) {
  Rejection furthest{&plan, -1};
  if (Prove(solver, plan.context, base, 0, furthest)) return true;
  rejections_.push_back(std::move(furthest));
  return false;
}

// The solver's own search, but a conjunct at a time.
bool PlanChoice::Prove(Solver& solver, const Term& conjuncts, Base base, int index,
                       Rejection& furthest) {
  const bool is_last = conjuncts.op() != Operator::kAnd;
  const Term& first = is_last ? conjuncts : conjuncts[0];
  if (is_last || IsComparison(first.op())) {
    if (solver.Prove(first, base)) {
      return is_last || Prove(solver, conjuncts[1], base, index + 1, furthest);
    }
  } else {
    for (const Solver::Mark search = solver.Open(first, base); solver.Next(search);) {
      if (!Prove(solver, conjuncts[1], base, index + 1, furthest)) continue;
      solver.Commit(search);
      return true;
    }
  }
  if (index > furthest.conjunct) {
    furthest.conjunct = index;
    furthest.failed_part = shows_values_ ? solver.bindings().Show(first, base) : first;
  }
  return false;
}

std::vector<Attempt> PlanChoice::Explain() const {
  std::vector<Attempt> attempts;
  auto rejection = rejections_.begin();
  Attempt::Verdict otherwise = Attempt::Verdict::kOtherEvent;
  for (const Shelf& shelf : shelves_) {
    for (const auto& plan : shelf.family->plans()) {
      Attempt& attempt = attempts.emplace_back(Attempt{plan, otherwise});
      if (rejection != rejections_.end() && rejection->plan == plan.get()) {
        attempt.verdict = Attempt::Verdict::kContextFalse;
        attempt.failed_part = rejection->failed_part ? rejection->failed_part : plan->context;
        ++rejection;
      } else if (plan.get() == chosen_) {
        attempt.verdict = Attempt::Verdict::kChosen;
        otherwise = Attempt::Verdict::kNotTried;
      } else if (const Term* guard = GuardOf(*plan);
                 guard != nullptr && !shows_values_ && otherwise == Attempt::Verdict::kOtherEvent) {
        attempt = {plan, Attempt::Verdict::kContextFalse, *guard};
      }
    }
  }
  return attempts;
}

SourcePosition PlanChoice::departure() const {
  return departed_plan_ ? departed_plan_->body->Describe(departed_step_).position
                        : SourcePosition();
}

}  // namespace tandem
