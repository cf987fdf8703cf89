#include "agents/logic/annotations.h"

#include <algorithm>
#include <iterator>

namespace tandem {
namespace {

Symbol SourceFunctor() {
  static const Symbol kSource("source");
  return kSource;
}

Term Source(const Term& name) { return Term::Structure(SourceFunctor(), {&name, 1}); }

Term OwnSource() {
  static const Symbol kSelf("self");
  return Source(Term::Atom(kSelf));
}

bool IsSource(const Term& annotation) {
  return annotation.is_literal() && annotation.functor() == SourceFunctor();
}

const Term& OpenTail(const Term& list) {
  const Term* cell = &list;
  while (cell->is_cons()) cell = &cell->tail();
  return *cell;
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

bool HasSource(const Term& literal) { return FindAnnotation(literal, SourceFunctor()) != nullptr; }

Term WithDefaultSource(const Term& literal) {
  return HasSource(literal) ? literal : Annotated(literal, {OwnSource()});
}

Term WithSource(const Term& literal, std::string_view source) {
  std::vector<Term> kept;
  std::vector<Term> earlier;
  for (const Term& annotation : literal.annotations().items()) {
    (IsSource(annotation) ? earlier : kept).push_back(annotation);
  }
  kept.push_back(WithAnnotations(Source(Term::Atom(source)), std::move(earlier)));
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
