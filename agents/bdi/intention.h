#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "agents/bdi/plan_library.h"
#include "agents/logic/solver.h"

namespace tandem {

/// One plan being carried out.
struct Frame {
  static constexpr std::uint32_t kFinished = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t kNoFrame = kFinished;

  /// What is left of the intention when it ends. A failure plan takes those that failed with it.
  struct Exit {
    std::uint32_t frames = 0;
    std::uint32_t loops = 0;
    Solver::Mark mark;  ///< Forgetting to here keeps its event's results.
  };

  Frame(std::shared_ptr<const Plan> plan, Trigger event, Base base, const Exit& exit)
      : plan(std::move(plan)), event(std::move(event)), base(base), exit(exit) {}

  std::shared_ptr<const Plan> plan;
  Trigger event;
  Base base;
  Exit exit;
  std::uint32_t step = 0;  ///< The one that last began.
  std::uint32_t next = 0;

  /// The nearest frame whose subplans it can see: itself, or that of a plan written around it.
  std::uint32_t scope = kNoFrame;
  std::uint32_t outer_scope = kNoFrame;  ///< The same, leaving itself out.
  std::uint32_t bound = 0;               ///< Unbinding to here leaves the event as it was posted.
  std::uint32_t adopted = 0;             ///< And to here, as its trigger and context bound it.
  bool atomic = false;
  /// It runs a part of another frame's plan, so the event is not its own to achieve or to fail.
  bool borrowed = false;
  std::shared_ptr<void> state;  ///< What a body keeps between its steps, besides its slots.

  [[nodiscard]] bool pursues_goal() const { return !borrowed && event.is_goal(); }
};

/// A course of action: a stack of plans, each working on a goal of the one below. The stack is
/// data, so goals can nest far deeper than C++ calls can.
class Intention {
 public:
  static constexpr std::size_t kMaxDepth = std::size_t{1} << 20;

  enum class State : std::uint8_t {
    kReady,
    kAwaitingPlan,  ///< For an event that it raised.
    kAwaitingAction,
    kAwaitingBranches,
    kAwaitingCondition,  ///< A plan's body has ended before its goal condition holds.
    kEnded,
  };

  /// Told how the intention ended. `goal` is its first event's literal, with the results bound.
  using Callback = std::function<void(const Outcome& outcome, const Term& goal)>;

  explicit Intention(KnowledgeBase& beliefs) : solver_(beliefs) {}

  [[nodiscard]] std::uint64_t id() const { return id_; }
  [[nodiscard]] State state() const { return state_; }
  /// It takes no step, whatever its state.
  [[nodiscard]] bool suspended() const { return suspended_; }
  /// What it last waited for, as `.suspended` tells it.
  [[nodiscard]] const Term& reason() const { return reason_; }
  /// The intention that it is a branch of, or null.
  [[nodiscard]] Intention* trunk() const { return trunk_; }
  /// For one that a subplan began, on a change of belief: whose subplan it was. Otherwise 0.
  [[nodiscard]] std::uint64_t patron() const { return patron_; }

  /// Outermost first.
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] Frame& top() { return frames_.back(); }
  [[nodiscard]] Solver& solver() { return solver_; }
  /// The searches and marks of the loops that its bodies are inside, innermost last.
  [[nodiscard]] std::vector<Solver::Mark>& loops() { return loops_; }
  [[nodiscard]] bool atomic() const { return !frames_.empty() && frames_.back().atomic; }
  /// While a plan is chosen for a goal that calls itself last: the caller, which has already gone.
  [[nodiscard]] const Term& departed_goal() const { return departed_goal_; }

  /// The step that `frame` last began, with its variables' values.
  [[nodiscard]] PlanBody::Site Describe(const Frame& frame);
  /// The variables of `frame` that have values, with them.
  [[nodiscard]] std::vector<std::pair<Symbol, Term>> Values(const Frame& frame);

  /// Runs `plan` as the present step. Its slots are those of the top frame.
  void Inline(std::shared_ptr<const Plan> plan);

 private:
  friend class PlanChoice;
  friend class Reasoner;

  struct Fork {
    bool needs_all = true;
    std::vector<Intention*> branches;  // Those still under way.
    std::size_t missing = 0;           // How many have yet to arrive.
    std::vector<Term> results;         // The slots of each that has.
  };

  // What is to become of a frame once the running step is over.
  struct Verdict {
    std::uint32_t frame;
    Outcome outcome;
  };

  static void CheckDepth(std::size_t depth);
  [[nodiscard]] std::uint32_t scope() const {
    return frames_.empty() ? Frame::kNoFrame : frames_.back().scope;
  }
  // Ends that frame, and those above it.
  void Return(std::uint32_t index);
  // Ends the top frame.
  void Return() {
    if (const Frame& frame = frames_.back();
        &frame != frames_.data() + frame.exit.frames || frame.borrowed) [[unlikely]] {
      return Return(frames_.size() - 1);
    }
    const Frame::Exit& exit = frames_.back().exit;
    if (!loops_.empty()) loops_.resize(std::min<std::size_t>(exit.loops, loops_.size()));
    solver_.Forget(exit.mark);
    frames_.pop_back();
  }
  // The values of the first `count` slots at `base`, with variables of their own, as a list.
  [[nodiscard]] Term CopySlots(const Plan& plan, Base base, std::uint32_t count);
  // Gives each slot the value in such a list, unless it has another.
  void FillSlots(const Plan& plan, Base base, const Term& values);
  // Makes room for a subplan, whose first slots get the values that they have in `scope`.
  [[nodiscard]] Base Inherit(const Plan& plan, std::uint32_t scope);
  // Starts with a copy of a frame of `lender`, on top of copies of those whose subplans it sees.
  void Borrow(Intention& lender, std::uint32_t index);

  Solver solver_;
  std::vector<Frame> frames_;
  std::vector<Solver::Mark> loops_;
  std::uint64_t id_ = 0;
  std::uint64_t patron_ = 0;
  State state_ = State::kEnded;
  bool suspended_ = false;
  std::uint32_t failed_frame_ = Frame::kNoFrame;  // The one whose failure event it waits for.
  Term goal_;
  Term reason_;
  Term departed_goal_;
  std::optional<Verdict> verdict_;
  std::optional<Outcome> held_outcome_;  // Of an action that ended while it was suspended.
  Intention* trunk_ = nullptr;
  std::unique_ptr<Fork> fork_;
  Callback on_end_;
  std::list<Intention>::iterator self_;
};

}  // namespace tandem
