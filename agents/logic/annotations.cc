#include "agents/logic/annotations.h"

#include <algorithm>
#include <iterator>

#include "agents/logic/code_terms.h"

namespace tandem {
namespace {

Term Source(const Term& name) { return Term::Structure("source"_sym, {&name, 1}); }

Term OwnSource() { return Source(Term::Atom("self"_sym)); }

bool IsSource(const Term& annotation) {
  return annotation.is_literal() && annotation.functor() == "source"_sym;
}

}  // namespace

Term SetOf(std::vector<Term> items, Term tail) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return Term::List(items, std::move(tail));
}

Term Sorted(const Term& list) { return SetOf(ToVector(list), OpenTail(list)); }

Term WithAnnotations(const Term& literal, std::vector<Term> annotations) {
  return Term::Structure(literal.functor(), literal.args(), SetOf(std::move(annotations)));
}

Term Annotated(const Term& literal, std::vector<Term> annotations) {
  for (const Term& own : literal.annotations().items()) annotations.push_back(own);
  return Term::Structure(literal.functor(), literal.args(),
                         SetOf(std::move(annotations), OpenTail(literal.annotations())));
}

Term WithOpenAnnotations(const Term& literal) {
  return Term::Structure(literal.functor(), literal.args(),
                         Term::List(ToVector(literal.annotations()), Term::Variable()));
}

std::vector<Term> AnnotationsBeyond(const Term& literal, const Term& other) {
  std::vector<Term> beyond;
  std::ranges::set_difference(ToVector(literal.annotations()), ToVector(other.annotations()),
                              std::back_inserter(beyond));
  return beyond;
}

const Term* FindAnnotation(const Term& literal, Symbol functor) {
  for (const Term& annotation : literal.annotations().items()) {
    if (annotation.is_literal() && annotation.functor() == functor && annotation.arity() > 0) {
      return &annotation[0];
    }
  }
  return nullptr;
}

bool HasAnnotation(const Term& literal, const Term& annotation) {
  for (const Term& own : literal.annotations().items()) {
    if (own == annotation) return true;
  }
  return false;
}

bool HasSource(const Term& literal) { return FindAnnotation(literal, "source"_sym) != nullptr; }

Term WithDefaultSource(const Term& literal) {
  if (IsCode(literal.op())) return literal;
  return HasSource(literal) ? literal : Annotated(literal, {OwnSource()});
}

Term WithSource(const Term& literal, const Term& source) {
  if (literal.op() == Operator::kRule) return RuleTerm(WithSource(literal[0], source), literal[1]);
  if (!literal.is_literal() || IsCode(literal.op())) return literal;
  if (literal.annotations().is_empty_list()) {
    return Term::Structure(literal.functor(), literal.args(),
                           Term::Cons(Source(source), Term::EmptyList()));
  }
  std::vector<Term> kept;
  std::vector<Term> earlier;
  for (const Term& annotation : literal.annotations().items()) {
    (IsSource(annotation) ? earlier : kept).push_back(annotation);
  }
  kept.push_back(WithAnnotations(Source(source), std::move(earlier)));
  return WithAnnotations(literal, std::move(kept));
}

Term WithoutSources(const Term& literal) {
  std::vector<Term> kept = ToVector(literal.annotations());
  std::erase_if(kept, IsSource);
  return WithAnnotations(literal, std::move(kept));
}

Term WithoutOwnSource(const Term& literal) {
  std::vector<Term> kept = ToVector(literal.annotations());
  std::erase(kept, OwnSource());
  return WithAnnotations(literal, std::move(kept));
}

}  // namespace tandem
