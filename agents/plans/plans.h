#pragma once

#include <array>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "agents/plans/typed_body.h"

// Plans in plain C++. docs/cpp-plans.md is the guide.
namespace tandem::plans {

/// A plan that has its trigger, and is added to its agent's library by `Run`.
///
/// A test or a body is given every variable so far, in the order that they first appear. To take
/// others, or in another order, name them before it: `Run(H, T, [](Self&, int h, double t) {})`.
/// A term of another type than its variable, as another agent might send, does not match.
template <class Triggering, class... Vars>
class [[nodiscard]] PlanBuilder<Triggering, internal::Scope<Vars...>> {
 public:
  PlanBuilder(Mind mind, internal::Draft draft) : mind_(mind), draft_(std::move(draft)) {}

  /// It must be believed. The variables that are new take its values, and the others must agree.
  template <class P>
  auto When(const P& pattern) && {
    static_assert(P::kIsBelief, "a condition is about a belief");
    mind_.Mention(pattern);
    draft_.Require(pattern.term);
    RequireTypes(typename P::Scope());
    return PlanBuilder<Triggering, decltype(Bound() + typename P::Scope())>(mind_,
                                                                            std::move(draft_));
  }
  /// No belief may match it.
  template <class P>
  PlanBuilder Unless(const P& pattern) && {
    static_assert(P::kIsBelief, "a condition is about a belief");
    mind_.Mention(pattern);
    draft_.Require(Literal("not", pattern.term));
    return std::move(*this);
  }
  /// The test must return true. If it does not, the next belief that matches is tried.
  template <class... VariablesAndTest>
  PlanBuilder Where(VariablesAndTest... given) && {
    Select([this](auto test, auto taken) { this->RequireTest(std::move(test), taken); },
           std::move(given)...);
    return std::move(*this);
  }
  /// The body takes `Self&` first. It fails by returning `false` or a `Failure`, or by throwing.
  template <class... VariablesAndBody>
  void Run(VariablesAndBody... given) && {
    Select([this](auto body, auto taken) { this->Finish(std::move(body), taken); },
           std::move(given)...);
  }

 private:
  using Bound = internal::Scope<Vars...>;

  template <class Use, class... Given>
  static void Select(Use use, Given... given) {
    if constexpr (sizeof...(Given) == 1) {
      use(std::move(given)..., Bound());
    } else {
      internal::SplitLast(use, std::move(given)...);
    }
  }

  template <class... Taken>
  static constexpr bool AreBound() {
    static_assert((Bound::template kHas<Taken> && ...),
                  "this variable is in neither the trigger nor an earlier When");
    return (Bound::template kHas<Taken> && ...);
  }

  template <class... Seen>
  void RequireTypes(internal::Scope<Seen...> /*seen*/) {
    if constexpr (!(Bound::template kHas<Seen> && ...)) {
      draft_.Require("types", std::array{Seen::name()...}, [](const ActionCall& call) {
        std::size_t index = 0;
        return (internal::Denotes<typename Seen::Type>(call[index++]) && ...);
      });
    }
  }

  template <class Test, class... Taken>
  void RequireTest(Test test, internal::Scope<Taken...> /*taken*/) {
    static_assert(!(internal::kIsResult<Taken> || ...),
                  "a result has no value yet, so name the test's variables, as in Where(T, test)");
    if constexpr (AreBound<Taken...>() && internal::Takes<Test, typename Taken::Type...>()) {
      draft_.Require("test", std::array<Symbol, sizeof...(Taken)>{Taken::name()...},
                     [test = std::move(test)](const ActionCall& call) -> bool {
                       return std::apply(test, internal::DecodeAll<typename Taken::Type...>(call));
                     });
    }
  }

  template <class Body, class... Taken>
  void Finish(Body body, internal::Scope<Taken...> /*taken*/) {
    if constexpr (AreBound<Taken...>() &&
                  internal::Takes<Body, Self&, typename Taken::Parameter...>()) {
      using Typed = internal::TypedBody<Body, internal::Arguments<Bound, Taken...>>;
      draft_.Finish({Vars::name()...}, TypeTestOf(Triggering()),
                    std::make_shared<Typed>(std::move(body)));
    }
  }

  template <class... First>
  static Plan::TypeTest TypeTestOf(internal::Scope<First...> /*triggering*/) {
    return &internal::Arguments<Bound, First...>::AllFit;
  }

  Mind mind_;
  internal::Draft draft_;
};

}  // namespace tandem::plans
