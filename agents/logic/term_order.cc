// Order, equality and hashing of terms.

#include <algorithm>
#include <cmath>
#include <functional>

#include "agents/logic/term.h"

namespace tandem {
namespace {

using Kind = Term::Kind;

int Rank(const Term& term) {
  switch (term.kind()) {
    case Kind::kNone: return 0;
    case Kind::kNumber: return 1;
    case Kind::kString: return 2;
    case Kind::kEmptyList: return 3;
    case Kind::kList: return 4;
    case Kind::kAtom:
    case Kind::kStructure: return 5;
    case Kind::kExpression: return 6;
    case Kind::kSlot: return 7;
    case Kind::kVariable: break;
  }
  return 8;
}

// Sorting needs a total order, so every NaN is one number, above the rest.
std::weak_ordering CompareNumbers(double a, double b) {
  if (a < b) return std::weak_ordering::less;
  if (a > b) return std::weak_ordering::greater;
  return std::isnan(a) <=> std::isnan(b);
}

std::weak_ordering CompareNames(Symbol a, Symbol b) {
  return a == b ? std::weak_ordering::equivalent : a.name() <=> b.name();
}

std::weak_ordering CompareLists(const Term* a, const Term* b) {
  for (; a->is_cons() && b->is_cons(); a = &a->tail(), b = &b->tail()) {
    if (const auto order = a->head() <=> b->head(); std::is_neq(order)) return order;
  }
  return *a <=> *b;
}

std::weak_ordering CompareStructures(const Term& a, const Term& b) {
  if (const auto order = CompareNames(a.functor(), b.functor()); std::is_neq(order)) return order;
  const auto order = std::lexicographical_compare_three_way(a.args().begin(), a.args().end(),
                                                            b.args().begin(), b.args().end());
  return std::is_neq(order) ? order : a.annotations() <=> b.annotations();
}

std::size_t Mix(std::size_t seed, std::size_t value) {
  constexpr std::size_t kOddMultiplier = 0x9E3779B1;
  return (seed ^ value) * kOddMultiplier + (seed >> 7);
}

}  // namespace

std::weak_ordering operator<=>(const Term& a, const Term& b) {
  if (const auto order = Rank(a) <=> Rank(b); std::is_neq(order)) return order;
  if (a.SharesNodeWith(b)) return std::weak_ordering::equivalent;
  switch (a.kind()) {
    case Kind::kNone:
    case Kind::kEmptyList: return std::weak_ordering::equivalent;
    case Kind::kNumber: return CompareNumbers(a.number(), b.number());
    case Kind::kString: return a.string() <=> b.string();
    case Kind::kList: return CompareLists(&a, &b);
    case Kind::kSlot: return a.slot() <=> b.slot();
    case Kind::kAtom:
    case Kind::kStructure:
    case Kind::kExpression: return CompareStructures(a, b);
    case Kind::kVariable: break;
  }
  const auto order = CompareNames(a.functor(), b.functor());
  return std::is_neq(order) ? order : std::compare_three_way()(a.data_.node, b.data_.node);
}

bool operator==(const Term& a, const Term& b) {
  if (a.kind() != b.kind()) return false;
  return a.is_atom() ? a.functor() == b.functor() : std::is_eq(a <=> b);
}

std::size_t Hash(const Term& term) {
  std::size_t hash = 0;
  if (term.is_number()) return std::isnan(term.number()) ? 0 : std::hash<double>()(term.number());
  if (term.is_string()) return std::hash<std::string_view>()(term.string());
  if (term.is_literal()) {
    hash = term.functor().hash();
    for (const Term& arg : term.args()) hash = Mix(hash, Hash(arg));
  }
  for (const Term& item : term.items()) hash = Mix(hash + 1, Hash(item));
  return hash;
}

}  // namespace tandem
