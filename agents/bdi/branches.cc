// Intentions that spring from others, and plans that watch the beliefs while they run.

#include <algorithm>
#include <ranges>

#include "agents/bdi/reasoner.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

constexpr int kMaxForkDepth = 200;

bool Listens(const Frame& frame) {
  const PlanLibrary* subplans = frame.plan->subplans.get();
  return subplans != nullptr && !frame.borrowed &&
         (subplans->Has(Trigger::Kind::kAdded) || subplans->Has(Trigger::Kind::kRemoved));
}

}  // namespace

void Reasoner::Fork(Intention& intention, std::span<const std::uint32_t> starts, bool needs_all) {
  int depth = 0;
  for (const Intention* trunk = &intention; trunk != nullptr; trunk = trunk->trunk_) ++depth;
  if (depth > kMaxForkDepth) {
    throw LogicError("branches nest more than " + std::to_string(kMaxForkDepth) + " deep");
  }
  intention.fork_ = std::make_unique<Intention::Fork>(needs_all);
  intention.fork_->missing = needs_all ? starts.size() : 1;
  intention.state_ = State::kAwaitingBranches;
  intention.reason_ = Term::Atom("fork"_sym);
  for (const std::uint32_t start : starts) {
    Intention& branch = NewIntention();
    branch.trunk_ = &intention;
    intention.fork_->branches.push_back(&branch);
    branch.Borrow(intention, intention.frames_.size() - 1);
    branch.top().next = start;
    agenda_.Schedule(branch);
  }
}

void Reasoner::Join(Intention& branch) {
  Intention* const trunk = branch.trunk_;
  if (trunk == nullptr) throw LogicError("only a branch of |&| or ||| can join");
  Frame& frame = branch.top();
  Intention::Fork& fork = *trunk->fork_;
  fork.results.push_back(branch.CopySlots(*frame.plan, frame.base, frame.plan->variables.size()));
  frame.next = Frame::kFinished;
  if (--fork.missing > 0) return;

  // Where branches disagree, the last to arrive has its way.
  for (const Term& values : fork.results | std::views::reverse) {
    trunk->FillSlots(*trunk->top().plan, trunk->top().base, values);
  }
  std::erase(fork.branches, &branch);
  agenda_.EndAtomic(branch);
  branch.trunk_ = nullptr;
  CutBranches(*trunk);
  Proceed(*trunk);
}

void Reasoner::Imitate(Intention& original) {
  if (original.state_ != State::kReady || !original.loops_.empty() || original.suspended_ ||
      std::ranges::any_of(original.frames_, &Frame::borrowed)) {
    return;
  }
  // All in one term, so that what its frames share stays shared.
  Bindings& theirs = original.solver_.bindings();
  const std::uint32_t slots = theirs.mark().slots;
  std::vector<Term> values;
  for (std::uint32_t i = 0; i < slots; ++i) values.push_back(Term::Slot(i, "_"_sym));
  for (const Frame& frame : original.frames_) values.push_back(frame.event.literal);
  values = ToVector(Detach(theirs.Show(Term::List(values), 0)));

  Intention& copy = NewIntention();
  const Base base = copy.solver_.bindings().Allocate(slots);
  for (std::uint32_t i = 0; i < slots; ++i) {
    static_cast<void>(copy.solver_.bindings().Match(Term::Slot(i, "_"_sym), base, values.at(i)));
  }
  for (Frame frame : original.frames_) {
    frame.event.literal = values.at(slots + copy.frames_.size());
    frame.bound = 0;
    frame.exit.mark = {{frame.exit.mark.bindings.slots, slots}};
    copy.frames_.push_back(std::move(frame));
  }
  has_goal_conditions_ = has_listening_subplans_ = true;
  agenda_.Schedule(copy);
}

void Reasoner::CutBranches(Intention& trunk) {
  const std::unique_ptr<Intention::Fork> fork = std::move(trunk.fork_);
  for (Intention* branch : fork->branches) {
    agenda_.EndAtomic(*branch);
    branch->trunk_ = nullptr;
    Drop(*branch);
  }
}

// The branch is ending. With none left to join it, its trunk can never go on.
void Reasoner::Sever(Intention& branch) {
  Intention& trunk = *std::exchange(branch.trunk_, nullptr);
  std::erase(trunk.fork_->branches, &branch);
  if (trunk.fork_->branches.empty()) Drop(trunk);
}

// Each intention's innermost subplan for the event, if one applies, begins an intention of its own.
void Reasoner::OfferToSubplans(const Trigger& event) {
  has_listening_subplans_ = false;
  std::vector<std::pair<Intention*, std::uint64_t>> patrons;
  for (Intention& intention : intentions_) {
    if (std::ranges::none_of(intention.frames_, Listens)) continue;
    has_listening_subplans_ = true;
    patrons.emplace_back(&intention, intention.id_);
  }
  for (const auto& [patron, id] : patrons) {
    for (std::size_t above = patron->frames_.size(); above > 0 && patron->id_ == id; --above) {
      if (above > patron->frames_.size()) continue;
      const Frame& frame = patron->frames_[above - 1];
      if (!Listens(frame) || !frame.plan->subplans->Candidates(event)) continue;
      Intention& reaction = NewIntention();
      reaction.patron_ = id;
      reaction.Borrow(*patron, above - 1);
      if (Choose(reaction, {{event.kind, Rename(event.literal)}}, /*only_subplans=*/true)) break;
    }
  }
}

void Reasoner::CheckGoalConditions() {
  has_goal_conditions_ = conditions_stale_ = false;
  std::vector<std::pair<Intention*, std::uint64_t>> all;
  for (Intention& intention : intentions_) all.emplace_back(&intention, intention.id_);
  for (const auto& [intention, id] : all) {
    for (std::uint32_t i = 0; intention->id_ == id && i < intention->frames_.size(); ++i) {
      const Frame& frame = intention->frames_[i];
      if (!frame.plan->goal_condition || frame.borrowed) continue;
      has_goal_conditions_ = true;
      const Solver::Mark before = intention->solver_.mark();
      Outcome outcome = true;
      bool ends = true;
      running_ = intention;
      try {
        ends = intention->solver_.Prove(frame.plan->goal_condition, frame.base);
      } catch (const std::exception& error) {
        outcome = Failure("bad_context", error.what());
      }
      intention->solver_.Undo(before);
      if (ends) Settle(*intention, i, outcome);
      running_ = nullptr;
      if (!intention->verdict_ && intention->state_ != State::kEnded) continue;
      Conclude(*intention, true);
      break;
    }
  }
}

}  // namespace tandem
