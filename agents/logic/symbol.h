#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "agents/logic/operator.h"

namespace tandem {

/// An interned name: copied, compared and hashed as one pointer. Symbols live for as long as the
/// process, and may be made and read on any thread.
class Symbol {
 public:
  explicit Symbol(std::string_view name);

  [[nodiscard]] const std::string& name() const { return entry_->name; }
  [[nodiscard]] std::size_t hash() const { return entry_->hash; }

  /// What this name means as a functor with `arity` arguments.
  [[nodiscard]] Operator op(std::size_t arity) const {
    const bool fits = entry_->op == Operator::kBuiltin || entry_->arity == arity;
    return fits ? entry_->op : Operator::kNone;
  }

  friend bool operator==(Symbol, Symbol) = default;

 private:
  friend class Term;

  struct Entry {
    std::string name;
    std::size_t hash = 0;
    Operator op = Operator::kNone;
    unsigned arity = 0;
  };

  explicit Symbol(const Entry* entry) : entry_(entry) {}

  const Entry* entry_;
};

}  // namespace tandem

template <>
struct std::hash<tandem::Symbol> {
  std::size_t operator()(tandem::Symbol symbol) const noexcept { return symbol.hash(); }
};
