// Order, equality and hashing of terms.

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <tuple>

#include "agents/logic/collection.h"

namespace tandem {
namespace {

using Kind = Term::Kind;
using Order = std::weak_ordering;

int Rank(const Term& term) {
  switch (term.kind()) {
    case Kind::kNone: return 0;
    case Kind::kNumber: return 1;
    case Kind::kString: return 2;
    case Kind::kEmptyList: return 3;
    case Kind::kList: return 4;
    case Kind::kAtom:
    case Kind::kStructure: return 5;
    case Kind::kCollection: return 6;
    case Kind::kExpression: return 7;
    case Kind::kSlot: return 8;
    case Kind::kVariable: break;
  }
  return 9;
}

// Sorting needs a total order, so every NaN is one number, above the rest.
Order CompareNumbers(double a, double b) {
  if (a < b) return Order::less;
  if (a > b) return Order::greater;
  return std::isnan(a) <=> std::isnan(b);
}

// By namespace, then by name, and last by negation.
Order CompareNames(Symbol a, Symbol b) {
  const auto key = [](Symbol name) {
    return std::tuple(name.space(), name.local().substr(name.negated() ? 1 : 0), name.negated(),
                      name.has_space());
  };
  return a == b ? Order::equivalent : key(a) <=> key(b);
}

// By name, and then the older first. Serial numbers can coincide, since each thread has its own.
Order CompareVariables(const Term& a, const Term& b) {
  Order order = CompareNames(a.functor(), b.functor());
  if (std::is_eq(order)) order = a.slot() <=> b.slot();
  return std::is_neq(order) ? order : std::compare_three_way()(a.identity(), b.identity());
}

Order Compare(const Term& a, const Term& b, std::uint32_t depth);

Order CompareAll(std::span<const Term> a, std::span<const Term> b, std::uint32_t depth) {
  return std::lexicographical_compare_three_way(
      a.begin(), a.end(), b.begin(), b.end(),
      [depth](const Term& x, const Term& y) { return Compare(x, y, depth + 1); });
}

Order CompareLists(const Term* a, const Term* b, std::uint32_t depth) {
  for (; a->is_cons() && b->is_cons(); a = &a->tail(), b = &b->tail()) {
    if (const Order order = Compare(a->head(), b->head(), depth + 1); std::is_neq(order)) {
      return order;
    }
  }
  return Compare(*a, *b, depth + 1);
}

Order CompareStructures(const Term& a, const Term& b, std::uint32_t depth) {
  Order order = CompareNames(a.functor(), b.functor());
  if (std::is_eq(order)) order = CompareAll(a.args(), b.args(), depth);
  return std::is_neq(order) ? order : Compare(a.annotations(), b.annotations(), depth);
}

// Only collections can nest past the limit, for they can even contain themselves.
Order CompareCollections(const Collection& a, const Collection& b, std::uint32_t depth) {
  Term::CheckDepth(depth);
  if (a.kind() != b.kind()) return a.kind() <=> b.kind();
  return CompareAll(a.Contents(), b.Contents(), depth);
}

Order Compare(const Term& a, const Term& b, std::uint32_t depth) {
  if (a.is_number() && b.is_number()) return CompareNumbers(a.number(), b.number());
  if (const auto order = Rank(a) <=> Rank(b); std::is_neq(order)) return order;
  if (a.SharesNodeWith(b)) return Order::equivalent;
  switch (a.kind()) {
    case Kind::kString: return a.string() <=> b.string();
    case Kind::kList: return CompareLists(&a, &b, depth);
    case Kind::kSlot: return a.slot() <=> b.slot();
    case Kind::kAtom:
    case Kind::kStructure:
    case Kind::kExpression: return CompareStructures(a, b, depth);
    case Kind::kCollection: return CompareCollections(a.collection(), b.collection(), depth);
    case Kind::kVariable: return CompareVariables(a, b);
    default: return Order::equivalent;
  }
}

std::size_t Mix(std::uint64_t seed, std::uint64_t value) {
  constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  const std::uint64_t product = (std::rotl(seed, 5) ^ value ^ (value >> 32)) * kOddMultiplier;
  return product ^ (product >> 32);
}

}  // namespace

std::weak_ordering operator<=>(const Term& a, const Term& b) { return Compare(a, b, 0); }

bool operator==(const Term& a, const Term& b) {
  if (a.kind() != b.kind()) return false;
  return a.is_atom() ? a.functor() == b.functor() : std::is_eq(Compare(a, b, 0));
}

std::size_t Hash(const Term& term) {
  if (term.is_number()) {
    // Adding zero makes -0 into 0.
    return std::isnan(term.number()) ? 0
                                     : Mix(1, std::bit_cast<std::uint64_t>(term.number() + 0.0));
  }
  if (term.is_string()) return std::hash<std::string_view>()(term.string());
  std::size_t hash = 0;
  if (term.is_literal()) {
    hash = term.functor().hash();
    for (const Term& arg : term.args()) hash = Mix(hash, Hash(arg));
  }
  for (const Term& item : term.items()) hash = Mix(hash + 1, Hash(item));
  return hash;
}

}  // namespace tandem
