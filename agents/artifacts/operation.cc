#include "agents/artifacts/operation.h"

#include <cmath>

namespace tandem::internal {
namespace {

void Expect(bool fits, const Term& term, std::string_view expected) {
  if (fits) return;
  throw ArgumentError("expected " + std::string(expected) + ", not " +
                      (term.is_variable() ? "the unbound variable " : "") +
                      Abbreviate(term, Failure::kLongestQuote));
}

}  // namespace

void Read(const Term& term, bool& value) {
  value = term == Written(true);
  Expect(value || term == Written(false), term, "true or false");
}

void Read(const Term& term, int& value) {
  Expect(term.is_number() && term.number() == std::trunc(term.number()) &&
             std::abs(term.number()) <= std::numeric_limits<int>::max(),
         term, "a whole number");
  value = static_cast<int>(term.number());
}

void Read(const Term& term, double& value) {
  Expect(term.is_number(), term, "a number");
  value = term.number();
}

void Read(const Term& term, std::string& value) {
  Expect(term.is_string() || term.is_literal(), term, "an atom or a string");
  value = term.is_string() || term.is_atom() ? ToText(term) : ToString(term);
}

void Read(const Term& term, std::vector<Term>& value) {
  Expect(term.is_list(), term, "a list");
  value = ToVector(term);
}

}  // namespace tandem::internal
