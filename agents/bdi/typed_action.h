#pragma once

#include <cmath>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include "agents/bdi/action.h"

namespace tandem {
namespace internal {

template <class T>
T Argument(const ActionCall& call, std::size_t index) {
  if constexpr (std::is_same_v<T, Term>) {
    return call[index];
  } else if constexpr (std::is_same_v<T, std::string>) {
    return call.Text(index);
  } else if constexpr (std::is_same_v<T, int>) {
    const double value = call.Number(index);
    if (value != std::trunc(value) || std::abs(value) > std::numeric_limits<int>::max()) {
      call.Reject(index, "a whole number");
    }
    return static_cast<int>(value);
  } else {
    static_assert(std::is_same_v<T, double>, "a parameter is a Term, std::string, double or int");
    return call.Number(index);
  }
}

template <class T>
struct Awaited {
  using Type = T;
};
template <class T>
struct Awaited<Task<T>> {
  using Type = T;
};

template <class T>
constexpr bool kIsValue =
    !std::is_void_v<T> && !std::is_same_v<T, bool> && !std::is_same_v<T, Outcome>;

template <class T>
Outcome Conclude(const ActionCall& call, T result) {
  if constexpr (kIsValue<T>) {
    return call.Unify(call.size() - 1, ToTerm(std::move(result)));
  } else {
    return result;
  }
}

// The frame of this coroutine owns the function and its arguments for as long as the action lasts.
template <class Result, class... Parameters>
Task<Outcome> RunToEnd(ActionCall call, std::shared_ptr<std::function<Result(Parameters...)>> body,
                       std::decay_t<Parameters>... arguments) {
  if constexpr (std::is_same_v<Result, Task<>>) {
    co_await (*body)(arguments...);
    co_return true;
  } else {
    auto result = co_await (*body)(arguments...);
    co_return Conclude(call, std::move(result));
  }
}

template <class Result, class... Parameters, std::size_t... kIndices>
Action Adapt(std::function<Result(Parameters...)> function, std::index_sequence<kIndices...>) {
  using Value = typename Awaited<Result>::Type;
  constexpr std::size_t kArity = sizeof...(Parameters) + (kIsValue<Value> ? 1 : 0);
  auto body = std::make_shared<decltype(function)>(std::move(function));
  return {kArity, kArity, [body](const ActionCall& call) -> Outcome {
            if constexpr (!std::is_same_v<Result, Value>) {
              return call.Await(
                  RunToEnd(call, body, Argument<std::decay_t<Parameters>>(call, kIndices)...));
            } else if constexpr (std::is_void_v<Result>) {
              (*body)(Argument<std::decay_t<Parameters>>(call, kIndices)...);
              return true;
            } else {
              return Conclude(call, (*body)(Argument<std::decay_t<Parameters>>(call, kIndices)...));
            }
          }};
}

template <class Result, class... Parameters>
Action Adapt(std::function<Result(Parameters...)> function) {
  return Adapt(std::move(function), std::index_sequence_for<Parameters...>());
}

template <class Result, class... Parameters, std::size_t... kIndices>
Function AdaptFunction(std::function<Result(Parameters...)> body,
                       std::index_sequence<kIndices...>) {
  return [body = std::move(body)](const ActionCall& call) {
    if (!(call.IsGround(kIndices) && ...)) return Term();
    return ToTerm(body(Argument<std::decay_t<Parameters>>(call, kIndices)...));
  };
}

template <class Result, class... Parameters>
void AddFunction(ActionTable& table, std::string_view name,
                 std::function<Result(Parameters...)> body) {
  table.AddFunction(name, sizeof...(Parameters),
                    AdaptFunction(std::move(body), std::index_sequence_for<Parameters...>()));
}

}  // namespace internal

/// An action made from an ordinary function, whose parameters are `Term`, `std::string`, `double`
/// or `int`. An argument of another kind fails the step.
///
/// It may return nothing, a `bool` or an `Outcome`. Any other result is unified with one more
/// argument. A `Task` of any of those makes an action that takes time.
template <class Callable>
[[nodiscard]] Action TypedAction(Callable callable) {
  return internal::Adapt(std::function(std::move(callable)));
}

/// Adds a function with such parameters, which is evaluated once its arguments are ground.
template <class Callable>
void AddTypedFunction(ActionTable& table, std::string_view name, Callable callable) {
  internal::AddFunction(table, name, std::function(std::move(callable)));
}

}  // namespace tandem
