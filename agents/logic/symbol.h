#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "agents/logic/operator.h"

namespace tandem {

/// An interned name: copied, compared and hashed as one pointer. Symbols live for as long as the
/// process, and may be made and read on any thread.
///
/// A functor's namespace and strong negation are part of its name, as in `shop::~open`.
class Symbol {
 public:
  static constexpr std::string_view kDefaultSpace = "default";

  explicit Symbol(std::string_view name);

  [[nodiscard]] const std::string& name() const { return entry_->name; }
  [[nodiscard]] std::size_t hash() const { return entry_->hash; }

  /// What this name means as a functor with `arity` arguments.
  [[nodiscard]] Operator op(std::size_t arity) const {
    const bool fits = entry_->op == Operator::kBuiltin || entry_->arity == arity;
    return fits ? entry_->op : Operator::kNone;
  }

  [[nodiscard]] bool has_space() const { return entry_->local_start > 0; }
  [[nodiscard]] std::string_view space() const {
    return has_space() ? std::string_view(name()).substr(0, entry_->local_start - 2)
                       : kDefaultSpace;
  }
  /// The name less its namespace.
  [[nodiscard]] std::string_view local() const {
    return std::string_view(name()).substr(entry_->local_start);
  }
  [[nodiscard]] bool negated() const { return local().starts_with('~'); }

  /// The same local name in another namespace.
  [[nodiscard]] Symbol In(std::string_view space) const;
  [[nodiscard]] Symbol Negated(bool negated) const;

  friend bool operator==(Symbol, Symbol) = default;

 private:
  friend class Term;

  struct Entry {
    std::string name;
    std::size_t hash = 0;
    Operator op = Operator::kNone;
    unsigned arity = 0;
    std::size_t local_start = 0;
  };

  explicit Symbol(const Entry* entry) : entry_(entry) {}
  static const Entry* NewEntry(std::string_view name);

  const Entry* entry_;
};

namespace internal {

template <std::size_t kSize>
struct SymbolText {
  // NOLINTNEXTLINE(google-explicit-constructor): a literal operator converts to it.
  constexpr SymbolText(const char (&text)[kSize]) { std::copy_n(text, kSize, letters.begin()); }
  std::array<char, kSize> letters{};
};

}  // namespace internal

/// `"source"_sym` is `Symbol("source")`, looked up only once.
template <internal::SymbolText kText>
Symbol operator""_sym() {
  static const Symbol kSymbol(kText.letters.data());
  return kSymbol;
}

}  // namespace tandem

template <>
struct std::hash<tandem::Symbol> {
  std::size_t operator()(tandem::Symbol symbol) const noexcept { return symbol.hash(); }
};
