#pragma once

#include <functional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "agents/plans/self.h"

// How a plan's variables reach a lambda as typed parameters.
namespace tandem::plans::internal {

template <class Function>
struct ParametersOf;
template <class Returned, class... Parameters>
struct ParametersOf<std::function<Returned(Parameters...)>> {
  // A value may be taken by a reference to a constant.
  using Type = std::tuple<std::conditional_t<std::is_same_v<Parameters, std::decay_t<Parameters>&>,
                                             Parameters, std::decay_t<Parameters>>...>;
};

/// Exactly, so that swapping an `int` and a `double` is caught. A generic lambda has no types to
/// compare.
template <class Callable, class... Wanted>
constexpr bool Takes() {
  if constexpr (requires(Callable callable) { std::function(callable); }) {
    using Given = typename ParametersOf<decltype(std::function(std::declval<Callable>()))>::Type;
    constexpr bool kHasEnough = std::tuple_size_v<Given> == sizeof...(Wanted);
    static_assert(
        kHasEnough,
        "a body takes Self& and then one parameter for each variable, and a test only the "
        "variables; to take fewer, name them first, as in Run(T, H, body)");
    static_assert(!kHasEnough || std::is_same_v<Given, std::tuple<Wanted...>>,
                  "each parameter must have exactly its variable's type, in the order that the "
                  "variables first appear");
    return std::is_same_v<Given, std::tuple<Wanted...>>;
  } else {
    static_assert(std::is_invocable_v<const Callable&, Wanted&...>,
                  "this cannot be called with the plan's variables");
    return std::is_invocable_v<const Callable&, Wanted&...>;
  }
}

template <class V, class... All>
constexpr std::uint32_t SlotOf(Scope<All...> /*scope*/) {
  std::uint32_t index = 0;
  static_cast<void>(((!std::is_same_v<V, All> && ++index) && ...));
  return index;
}

template <class... Vars>
bool AreArgumentsOf([[maybe_unused]] const Term& event, Scope<Vars...> /*scope*/) {
  [[maybe_unused]] std::size_t index = 0;
  return ((!kIsResult<Vars> && Denotes<typename Vars::Type>(event[index++])) && ...);
}

// Reads the variables `Taken` from a plan whose first slots are `Bound`, and writes its results.
template <class Bound, class... Taken>
struct Arguments {
  using Values = std::tuple<typename Taken::Type...>;
  template <class Callable>
  using Returned = std::invoke_result_t<const Callable&, Self&, typename Taken::Type&...>;

  template <class V>
  static Term Slot() {
    return Term::Slot(SlotOf<V>(Bound()), V::name());
  }
  template <class V>
  static typename V::Type Read(Bindings& bindings, Base base) {
    if constexpr (kIsResult<V>) {
      return Blank<typename V::Type>();
    } else {
      return Decode<typename V::Type>(bindings.Instantiate(Slot<V>(), base));
    }
  }
  template <class V>
  static bool Fits(const Bindings& bindings, Base base) {
    return kIsResult<V> || std::is_same_v<typename V::Type, Term> ||
           Denotes<typename V::Type>(bindings.Resolve(Slot<V>(), base));
  }
  template <class V>
  static bool Write(const typename V::Type& value, Bindings& bindings, Base base) {
    if constexpr (kIsResult<V>) {
      const Term result = Encode<typename V::Type>(value);
      return !result || bindings.Match(Slot<V>(), base, result);
    }
    return true;
  }

  static bool AllFit([[maybe_unused]] const Bindings& bindings, [[maybe_unused]] Base base) {
    return (Fits<Taken>(bindings, base) && ...);
  }
  static Values ReadAll(Intention& intention) {
    return {Read<Taken>(intention.solver().bindings(), intention.top().base)...};
  }
  // For a reflex, whose variables are its event's arguments.
  static bool AllAreIn(const Term& event) { return AreArgumentsOf(event, Bound()); }
  static Values ReadAll([[maybe_unused]] const Term& event) {
    return {Decode<typename Taken::Type>(event[SlotOf<Taken>(Bound())])...};
  }
  static Outcome WriteAll(const Values& values, Intention& intention) {
    const auto write = [&](const auto&... each) {
      return (Write<Taken>(each, intention.solver().bindings(), intention.top().base) && ...);
    };
    if (std::apply(write, values)) return true;
    return Failure("constraint_failed", "a result is not the value that the goal was given");
  }
};

template <class Callable, class Reader>
class TypedBody final : public CppBody {
 public:
  explicit TypedBody(Callable body) : body_(std::move(body)) {}

  Outcome Step(Reasoner& reasoner, Intention& intention) const override {
    if constexpr (kWaits) {
      return Activation::Step(reasoner, intention, [&](Self& me) { return Await(me, intention); });
    } else {
      intention.top().next = Frame::kFinished;
      Self me(reasoner, intention);
      Values values = Reader::ReadAll(intention);
      if constexpr (std::is_void_v<Returned>) {
        Call(me, values);
      } else if (Outcome outcome = Call(me, values); !outcome) {
        return outcome;
      }
      return Reader::WriteAll(values, intention);
    }
  }

  bool React([[maybe_unused]] Reasoner& reasoner,
             [[maybe_unused]] const Term& event) const override {
    if constexpr (std::is_void_v<Returned>) {
      if (!Reader::AllAreIn(event)) return false;
      Self me(reasoner, event);
      Values values = Reader::ReadAll(event);
      Call(me, values);
    }
    return std::is_void_v<Returned>;
  }

 private:
  using Values = typename Reader::Values;
  using Returned = typename Reader::template Returned<Callable>;
  static constexpr bool kWaits = kIsOneOf<Returned, Task<>, Task<Outcome>>;
  static_assert(kWaits || kIsOneOf<Returned, void, bool, Outcome, Failure>,
                "a body returns nothing, a bool, an Outcome, a Task<> or a Task<Outcome>");

  Returned Call(Self& me, Values& values) const {
    return std::apply([&](auto&... each) -> Returned { return body_(me, each...); }, values);
  }

  // Its frame keeps the plan, and so the lambda's captures, even once the plan has been removed.
  Task<Outcome> Await(Self& me, Intention& intention) const {
    Values values = Reader::ReadAll(intention);
    if constexpr (std::is_same_v<Returned, Task<>>) {
      co_await Call(me, values);
    } else if constexpr (kWaits) {
      const Outcome outcome = co_await Call(me, values);
      if (!outcome) co_return outcome;
    }
    co_return Reader::WriteAll(values, intention);
  }

  Callable body_;
};

// Calls `use(last, Scope<the types of all the rest>())`.
template <class Use, class... Given>
auto SplitLast(Use use, Given... given) {
  return [&]<std::size_t... kIndices>(std::index_sequence<kIndices...>) {
    using All = std::tuple<Given...>;
    return use(std::get<sizeof...(kIndices)>(All(std::move(given)...)),
               Scope<std::tuple_element_t<kIndices, All>...>());
  }(std::make_index_sequence<sizeof...(Given) - 1>());
}

}  // namespace tandem::plans::internal
