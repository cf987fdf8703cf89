#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "agents/logic/term.h"

// The C++ types that an argument may have, and the terms that stand for them.
namespace tandem::plans::internal {

template <class T, class... Others>
constexpr bool kIsOneOf = (std::is_same_v<T, Others> || ...);
template <class T>
constexpr bool kIsValue = kIsOneOf<T, int, double, bool, std::string, Symbol, Term>;

/// Whether a `Given` may be written where a `T` is declared. Only an `int` widens.
template <class T, class Given>
constexpr bool kSuits =
    std::is_same_v<T, Given> ||
    (kIsOneOf<T, std::string, Symbol> && std::is_convertible_v<const Given&, std::string_view>) ||
    (std::is_same_v<T, double> && kIsOneOf<Given, int, float>);

template <class T, class Given>
Term Encode(const Given& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Term::Atom(value ? "true"_sym : "false"_sym);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Term::String(value);
  } else if constexpr (std::is_same_v<T, Symbol>) {
    return Term::Atom(value);
  } else {
    return ToTerm(value);
  }
}

template <class T>
bool Denotes(const Term& term) {
  if constexpr (std::is_same_v<T, int>) {
    return term.is_number() && std::abs(term.number()) <= std::numeric_limits<int>::max() &&
           term.number() == static_cast<int>(term.number());
  } else if constexpr (std::is_same_v<T, double>) {
    return term.is_number();
  } else if constexpr (std::is_same_v<T, bool>) {
    return term.op() == Operator::kTrue || term.op() == Operator::kFalse;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return term.is_string();
  } else if constexpr (std::is_same_v<T, Symbol>) {
    return term.is_atom();
  } else {
    return static_cast<bool>(term);
  }
}

/// Of a term that `Denotes` one.
template <class T>
T Decode(const Term& term) {
  if constexpr (kIsOneOf<T, int, double>) {
    return static_cast<T>(term.number());
  } else if constexpr (std::is_same_v<T, bool>) {
    return term.op() == Operator::kTrue;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return std::string(term.string());
  } else if constexpr (std::is_same_v<T, Symbol>) {
    return term.functor();
  } else {
    return term;
  }
}

template <class Tuple, class Terms, std::size_t... kIndices>
Tuple DecodeEach([[maybe_unused]] const Terms& terms, std::index_sequence<kIndices...> /*all*/) {
  return {Decode<std::tuple_element_t<kIndices, Tuple>>(terms[kIndices])...};
}
/// Of the arguments of a structure or a call, in order.
template <class... Types, class Terms>
std::tuple<Types...> DecodeAll(const Terms& terms) {
  return DecodeEach<std::tuple<Types...>>(terms, std::index_sequence_for<Types...>());
}

/// What a result is until its plan sets it.
template <class T>
T Blank() {
  if constexpr (std::is_same_v<T, Symbol>) {
    return "none"_sym;
  } else {
    return T{};
  }
}

}  // namespace tandem::plans::internal
