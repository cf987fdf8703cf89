// Compiling statements into steps. `execution.cc` runs them.

#include "agents/agentspeak/body.h"

#include <algorithm>
#include <array>

#include "agents/bdi/intention.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"

namespace tandem::agentspeak {
namespace {

constexpr auto kPrefixes = std::to_array<std::string_view>(
    {"!", "!!", "?",   "+",      "+>",     "++",   "-",    "--", "-+", "",
     "",  "",   "if ", "while ", "while ", "for ", "for ", "",   "",   ""});
static_assert(kPrefixes.size() == static_cast<std::size_t>(BodyStep::Kind::kJump) + 1);

// A term could not hold all that is left of a very long body.
constexpr std::size_t kMostStepsAhead = 200;

BodyStep::Kind KindOf(const Statement& step) {
  const Term& formula = step.formula;
  if (!step.prefix.empty()) {
    return static_cast<BodyStep::Kind>(std::ranges::find(kPrefixes, step.prefix) -
                                       kPrefixes.begin());
  }
  if (!formula.is_literal() || IsCode(formula.op())) return BodyStep::Kind::kRun;
  return formula.op() <= Operator::kBuiltin ? BodyStep::Kind::kAct : BodyStep::Kind::kRequire;
}

// Gathers `from` and all that would follow it in `block`. Says whether it was in there.
bool GatherFrom(const Statement& from, const Block& block, std::vector<Term>& steps) {
  auto found = std::ranges::find_if(block, [&](const Statement& statement) {
    return &statement == &from || GatherFrom(from, statement.parts, steps);
  });
  if (found == block.end()) return false;
  if (found->kind == Statement::Kind::kCase) return true;
  const bool is_loop =
      found->kind == Statement::Kind::kWhile || found->kind == Statement::Kind::kFor;
  const bool has_begun =
      &*found != &from && !(found->kind == Statement::Kind::kIf && found->parts.data() == &from);
  if (has_begun && !is_loop) ++found;
  for (; found != block.end() && steps.size() < kMostStepsAhead; ++found) {
    steps.push_back(StepTermOf(*found));
  }
  return true;
}

}  // namespace

Body::Body(Block block, const SourcePosition& position)
    : block_(std::move(block)), position_(position) {
  Append(block_);
  if (steps_.empty())
    steps_[Emit(BodyStep::Kind::kRequire, nullptr)].formula = Term::Atom("true"_sym);
  const auto land = [this](std::uint32_t target) {
    while (target < steps_.size() && steps_[target].kind == BodyStep::Kind::kJump) {
      target = steps_[target].next;
    }
    return target < steps_.size() ? target : Frame::kFinished;
  };
  for (BodyStep& step : steps_) {
    step.next = land(step.next);
    step.otherwise = land(step.otherwise);
  }
}

std::uint32_t Body::Emit(BodyStep::Kind kind, const Statement* origin) {
  const std::uint32_t index = steps_.size();
  steps_.push_back({.kind = kind,
                    .next = index + 1,
                    .otherwise = index + 1,
                    .formula = origin != nullptr ? origin->formula : Term(),
                    .origin = origin});
  return index;
}

void Body::Append(const Block& block) {
  for (const Statement& statement : block) {
    switch (statement.kind) {
      case Statement::Kind::kIf: AppendIf(statement); break;
      case Statement::Kind::kWhile:
        AppendLoop(statement, BodyStep::Kind::kWhile, BodyStep::Kind::kWhileAgain);
        break;
      case Statement::Kind::kFor:
        AppendLoop(statement, BodyStep::Kind::kFor, BodyStep::Kind::kForAgain);
        break;
      case Statement::Kind::kAll:
      case Statement::Kind::kAny: AppendFork(statement); break;
      default: {
        BodyStep& step = steps_[Emit(KindOf(statement), &statement)];
        const bool is_known = step.formula.is_literal();
        if (is_known && step.kind < BodyStep::Kind::kAct && step.kind != BodyStep::Kind::kTest) {
          step.formula = WithDefaultSource(step.formula);
        }
        step.may_have_deadline = !is_known || !step.formula.annotations().is_ground() ||
                                 FindAnnotation(step.formula, "hard_deadline"_sym) != nullptr;
        step.is_plain_goal = step.kind == BodyStep::Kind::kAchieve && !step.may_have_deadline &&
                             !step.formula.is_ground() && step.formula.op() == Operator::kNone;
      }
    }
  }
}

void Body::AppendIf(const Statement& statement) {
  std::vector<std::uint32_t> exits;
  for (const Statement& each : statement.parts) {
    const std::uint32_t test = each.formula ? Emit(BodyStep::Kind::kIf, &each) : 0;
    Append(each.parts);
    exits.push_back(Emit(BodyStep::Kind::kJump, nullptr));
    if (each.formula) steps_[test].otherwise = steps_.size();
  }
  for (const std::uint32_t exit : exits) steps_[exit].next = steps_.size();
}

void Body::AppendLoop(const Statement& statement, BodyStep::Kind enter, BodyStep::Kind again) {
  const std::uint32_t first = Emit(enter, &statement);
  Append(statement.parts);
  const std::uint32_t last = Emit(again, &statement);
  steps_[last].next = first + 1;
  steps_[first].otherwise = steps_[last].otherwise = steps_.size();
}

void Body::AppendFork(const Statement& statement) {
  const std::uint32_t fork = Emit(BodyStep::Kind::kFork, &statement);
  for (const Statement& branch : statement.parts) {
    steps_[fork].branches.push_back(steps_.size());
    Append(branch.parts);
    steps_[Emit(BodyStep::Kind::kJoin, &branch)].formula = Term::Atom(".join"_sym);
  }
  steps_[fork].next = steps_.size();
}

PlanBody::Site Body::Describe(std::uint32_t step) const {
  const BodyStep& described = steps_[step];
  if (described.kind == BodyStep::Kind::kJump) return {};
  const Term formula =
      described.kind == BodyStep::Kind::kFork ? Term::Atom(".fork"_sym) : described.formula;
  return {formula, described.origin != nullptr ? described.origin->position : position_,
          kPrefixes[static_cast<std::size_t>(described.kind)]};
}

Term Body::From(std::uint32_t step) const {
  std::vector<Term> steps;
  if (step < size() && steps_[step].origin != nullptr)
    GatherFrom(*steps_[step].origin, block_, steps);
  return BodyTerm(steps);
}

}  // namespace tandem::agentspeak
