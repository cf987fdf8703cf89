#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/logic/term.h"
#include "agents/runtime/task.h"

// How a typed member function becomes an operation. `Artifact::AddOperation` has the contract.
namespace tandem::internal {

struct Operation {
  Symbol name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  /// Outputs are written over their arguments, which must last as long as the task.
  std::function<Task<Outcome>(std::span<Term> arguments)> run;

  [[nodiscard]] bool Takes(std::size_t count) const {
    return least_arguments <= count && count <= most_arguments;
  }
};

// Each of these throws `ArgumentError` for a term of another kind.
void Read(const Term& term, bool& value);
void Read(const Term& term, int& value);
void Read(const Term& term, double& value);
void Read(const Term& term, std::string& value);
void Read(const Term& term, std::vector<Term>& value);
inline void Read(const Term& term, Term& value) { value = term; }

/// As `ToTerm`, but text is a string, as it is in CArtAgO.
template <class T>
Term Written(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Term::Atom(value ? "true"_sym : "false"_sym);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Term::String(value);
  } else {
    return ToTerm(value);
  }
}

template <class Parameter>
constexpr bool kIsRest = std::is_same_v<Parameter, std::span<Term>>;
template <class Parameter>
constexpr bool kIsOutput = std::is_same_v<Parameter, std::decay_t<Parameter>&>;

template <class Parameter>
std::decay_t<Parameter> Load(std::span<Term> arguments, std::size_t index) {
  std::decay_t<Parameter> value{};
  if constexpr (kIsRest<Parameter>) {
    value = arguments.subspan(index);
  } else if constexpr (!kIsOutput<Parameter>) {
    Read(arguments[index], value);
  }
  return value;
}

template <class Parameter>
void Store(const std::decay_t<Parameter>& value, std::span<Term> arguments, std::size_t index) {
  if constexpr (kIsOutput<Parameter>) {
    if (Term output = Written(value)) arguments[index] = std::move(output);
  }
}

template <class Result, class... Parameters>
struct Signature {
  template <class Method, std::size_t... kIndices>
  static Task<Outcome> Run(Method method, [[maybe_unused]] std::span<Term> arguments,
                           std::index_sequence<kIndices...> /*indices*/) {
    auto values = std::make_tuple(Load<Parameters>(arguments, kIndices)...);
    Outcome outcome = true;
    if constexpr (std::is_void_v<Result>) {
      std::apply(method, values);
    } else if constexpr (std::is_same_v<Result, Task<>>) {
      co_await std::apply(method, values);
    } else if constexpr (std::is_same_v<Result, Task<Outcome>>) {
      outcome = co_await std::apply(method, values);
    } else {
      static_assert(std::is_same_v<Result, Outcome>,
                    "an operation returns void, Outcome, Task<> or Task<Outcome>, and gives its "
                    "results through parameters that are references");
      outcome = std::apply(method, values);
    }
    if (outcome) (Store<Parameters>(std::get<kIndices>(values), arguments, kIndices), ...);
    co_return outcome;
  }

  template <class Method>
  static Operation Of(std::string_view name, Method method) {
    constexpr bool kHasRest = (kIsRest<Parameters> || ...);
    constexpr std::size_t kLeast = sizeof...(Parameters) - (kHasRest ? 1 : 0);
    return {Symbol(name), kLeast, kHasRest ? std::numeric_limits<std::size_t>::max() : kLeast,
            [method](std::span<Term> arguments) {
              return Run(method, arguments, std::index_sequence_for<Parameters...>());
            }};
  }
};

}  // namespace tandem::internal
