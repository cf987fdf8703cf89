#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "agents/plans/mind.h"

namespace tandem::plans {
namespace internal {

class Activation;

}  // namespace internal

/// What a body is given: its agent's mind, and the intention that it runs in.
///
/// A body that returns a `Task` may await these, and anything else that a behaviour can, such as
/// `Sleep`. Only its own intention waits. If a subgoal or an action fails, the plan fails as one in
/// AgentSpeak does, and the body is not resumed. Dropping the intention destroys it where it waits.
class Self : public Mind {
 public:
  Self(Reasoner& reasoner, Intention& intention)
      : Mind(reasoner), intention_(&intention), event_(intention.top().event.literal) {}
  /// For a body that cannot wait.
  Self(Reasoner& reasoner, Term event) : Mind(reasoner), event_(std::move(event)) {}

  /// The agent that the event came from. It is "self" for the agent's own.
  [[nodiscard]] std::string sender() const;
  /// In a plan for a failure: why the goal failed.
  [[nodiscard]] Failure failure() const { return FailureIn(event_); }

  /// Pursues a subgoal, whichever language its plan is in. Gives the values of its variables, if it
  /// has any, as a tuple.
  template <class P>
  auto Achieve(const P& goal) {
    static_assert(P::kSort == Sort::kGoal, "only a goal can be achieved");
    return Pursue(goal.term, typename P::Scope());
  }
  /// Does an action of the agent's or of its environment, such as `Literal("move", "north")`. Gives
  /// it back with its variables bound.
  Task<Term> Do(Term action) { return Request(std::move(action), /*is_goal=*/false); }

 private:
  friend class internal::Activation;
  struct Wish {
    Term literal;
    bool is_goal;
  };

  Task<Term> Request(Term literal, bool is_goal);
  // A goal with a variable in place of each slot, and a structure of those that are named.
  static std::pair<Term, Term> Open(const Term& goal, std::vector<Symbol> variables);

  template <class... Vars>
  auto Pursue(Term goal, internal::Scope<Vars...> /*scope*/)
      -> Task<std::tuple<typename Vars::Type...>> {
    const std::pair<Term, Term> opened = Open(goal, Names<Vars...>());
    co_await Request(opened.first, /*is_goal=*/true);
    co_return Results<Vars...>(intention_->solver().bindings().Instantiate(opened.second));
  }
  template <class... Vars>
  static std::vector<Symbol> Names() {
    return {Vars::name()...};
  }
  template <class... Vars>
  static std::tuple<typename Vars::Type...> Results(const Term& values) {
    [[maybe_unused]] std::size_t checked = 0;
    if (!(internal::Denotes<typename Vars::Type>(values[checked++]) && ...)) {
      throw ArgumentError("a subgoal has given " +
                          Abbreviate(values[checked - 1], Failure::kLongestQuote) +
                          ", which is not of its variable's type");
    }
    return internal::DecodeAll<typename Vars::Type...>(values);
  }

  Intention* intention_ = nullptr;
  Term event_;
  std::optional<Wish> wish_;  // What the body waits for the intention to do.
};

namespace internal {

/// One run of a body that is a coroutine. It belongs to its frame.
class Activation {
 public:
  using Body = std::function<Task<Outcome>(Self& me)>;

  Activation(Reasoner& reasoner, Intention& intention, const Body& body);

  /// One step of the intention, whose top frame is such a body's.
  static Outcome Step(Reasoner& reasoner, Intention& intention, const Body& body);

 private:
  static Task<Outcome> Wait(std::shared_ptr<Activation> self);
  [[nodiscard]] bool is_waiting() const { return !outcome_ && !me_.wish_; }

  Self me_;
  std::optional<Outcome> outcome_;
  Fiber fiber_;
};

}  // namespace internal
}  // namespace tandem::plans
