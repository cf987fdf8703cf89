#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <vector>

#include "agents/bdi/plan_choice.h"
#include "agents/logic/solver.h"

namespace tandem {

/// One plan being carried out.
struct Frame {
  static constexpr std::uint32_t kFinished = std::numeric_limits<std::uint32_t>::max();

  std::shared_ptr<const Plan> plan;
  Trigger event;
  Base base = 0;
  bool atomic = false;
  Solver::Mark on_failure;  ///< Undoing to here leaves the event as it was posted.
  Solver::Mark on_return;   ///< Forgetting to here keeps the event's variables as results.

  std::uint32_t step = 0;  ///< The one that last began.
  std::uint32_t next = 0;
  std::vector<Solver::Mark> loops;  ///< Those that the body is inside, innermost last.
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
    kEnded,
  };

  /// Told how the intention ended. `goal` is its first event's literal, with the results bound.
  using Callback = std::function<void(const Outcome& outcome, const Term& goal)>;

  explicit Intention(KnowledgeBase& beliefs) : solver_(beliefs) {}

  [[nodiscard]] std::uint64_t id() const { return id_; }
  [[nodiscard]] State state() const { return state_; }
  /// Outermost first.
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] Frame& top() { return frames_.back(); }
  [[nodiscard]] Solver& solver() { return solver_; }
  [[nodiscard]] bool atomic() const { return !frames_.empty() && frames_.back().atomic; }

  /// The step that `frame` last began, with its variables' values.
  [[nodiscard]] PlanBody::Site Describe(const Frame& frame);

 private:
  friend class Reasoner;

  // Pushes the first of `candidates` that applies to `event`, if any does.
  bool Adopt(const Trigger& event, std::span<const PlanLibrary::Entry> candidates, bool atomic,
             PlanChoice& choice);
  // Where the event that it waits for was raised. Adopting a tail call loses that frame.
  [[nodiscard]] SourcePosition position() const;
  [[nodiscard]] bool IsTailCall(const Trigger& event) const;
  void PopFinished();
  // Gives the event of the top frame, as it was before the frame bound anything.
  Trigger PopFailed();

  Solver solver_;
  std::vector<Frame> frames_;
  std::uint64_t id_ = 0;
  State state_ = State::kEnded;
  Term goal_;
  Callback on_end_;
  std::list<Intention>::iterator self_;
};

}  // namespace tandem
