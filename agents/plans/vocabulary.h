#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "agents/plans/values.h"

// The words of plans that are written in C++. Each is a constant with no state:
//
//     constexpr Belief<"temperature", double, int> temperature;
//     constexpr Var<"T", double> T;
//
// `temperature(37.5, 3)` is then a fact, and `temperature(T, any)` a pattern. An argument is an
// `int`, a `double`, a `bool`, a `std::string`, a `Symbol` for an atom, or a `Term` for anything.
namespace tandem::plans {

/// A variable. Its value reaches tests and bodies as a parameter of type `T`.
template <tandem::internal::SymbolText kName, class T>
struct Var {
  static_assert(internal::kIsValue<T>,
                "a variable is an int, double, bool, std::string, Symbol or Term");
  using Type = T;
  using Parameter = T;
  static constexpr std::string_view kText = kName.letters.data();
  static Symbol name() { return operator""_sym < kName>(); }
};

/// A variable of a goal that its plan gives a value. It reaches the body as a `T&`.
template <tandem::internal::SymbolText kName, class T>
struct Result : Var<kName, T> {
  using Parameter = T&;
};

/// Matches anything, and names nothing.
struct Any {};
inline constexpr Any any;

enum class Sort : std::uint8_t { kBelief, kLatest, kSignal, kGoal };

namespace internal {

template <class T>
concept Variable = requires { T::kText; };
template <class V>
constexpr bool kIsResult = std::is_reference_v<typename V::Parameter>;

/// Variables, each once, in the order that they first appear.
template <class... Vars>
struct Scope {
  static constexpr std::size_t kSize = sizeof...(Vars);
  template <class V>
  static constexpr bool kHas = (std::is_same_v<V, Vars> || ...);

  template <class Arg>
  constexpr auto operator+(std::type_identity<Arg> /*next*/) const {
    if constexpr (!Variable<Arg> || kHas<Arg>) {
      return *this;
    } else {
      static_assert(((Vars::kText != Arg::kText) && ...),
                    "two variables of one plan have the same name, and different types");
      return Scope<Vars..., Arg>();
    }
  }
  template <class... More>
  constexpr auto operator+(Scope<More...> /*more*/) const {
    return (*this + ... + std::type_identity<More>());
  }
};

template <class T, class Arg>
Term Place(const Arg& arg) {
  if constexpr (std::is_same_v<Arg, Any>) {
    return Term::Slot(0, "_"_sym);
  } else if constexpr (Variable<Arg>) {
    static_assert(std::is_same_v<T, typename Arg::Type>,
                  "this variable's type is not the one declared for its argument");
    return Term::Slot(0, Arg::name());
  } else if constexpr (kSuits<T, Arg>) {
    return Encode<T>(arg);
  } else {
    static_assert(kSuits<T, Arg>, "this value's type is not the one declared for its argument");
    return {};
  }
}

}  // namespace internal

/// A word with its arguments.
template <Sort kSortOfWord, class Variables, bool kIsFact>
struct Phrase {
  static constexpr Sort kSort = kSortOfWord;
  static constexpr bool kIsBelief = kSort == Sort::kBelief || kSort == Sort::kLatest;
  static constexpr bool kHasOnlyValues = kIsFact;
  using Scope = Variables;

  Term term;  ///< Each variable is a slot of its name, which has yet to be numbered.
};

template <Sort kSortOfWord, tandem::internal::SymbolText kName, class... Types>
struct Word {
  static_assert((internal::kIsValue<Types> && ...),
                "an argument is an int, double, bool, std::string, Symbol or Term");
  static constexpr Sort kSort = kSortOfWord;
  static constexpr std::size_t kArity = sizeof...(Types);

  static Symbol name() { return operator""_sym < kName>(); }

  template <class... Args>
  auto operator()(const Args&... args) const {
    static_assert(sizeof...(Args) == kArity,
                  "this is not the number of arguments that the word was declared with");
    using Variables = decltype((internal::Scope<>() + ... + std::type_identity<Args>()));
    Phrase<kSort, Variables, !((internal::Variable<Args> || std::is_same_v<Args, Any>) || ...)>
        phrase;
    if constexpr (sizeof...(Args) == kArity) {
      phrase.term =
          Term::Structure(name(), std::array<Term, kArity>{internal::Place<Types>(args)...});
    }
    return phrase;
  }

  /// Whether a literal is this word, with arguments of its types.
  static bool Describes(const Term& literal) {
    [[maybe_unused]] std::size_t index = 0;
    return literal.is_literal() && literal.functor() == name() && literal.arity() == kArity &&
           (internal::Denotes<Types>(literal[index++]) && ...);
  }
};

/// Kept until it is removed.
template <tandem::internal::SymbolText kName, class... Types>
using Belief = Word<Sort::kBelief, kName, Types...>;
/// A belief of which a new value replaces the last.
template <tandem::internal::SymbolText kName, class... Types>
using Latest = Word<Sort::kLatest, kName, Types...>;
/// An event that is not kept. Plans in AgentSpeak see it as `+name(...)`.
template <tandem::internal::SymbolText kName, class... Types>
using Signal = Word<Sort::kSignal, kName, Types...>;
template <tandem::internal::SymbolText kName, class... Types>
using Goal = Word<Sort::kGoal, kName, Types...>;

}  // namespace tandem::plans
