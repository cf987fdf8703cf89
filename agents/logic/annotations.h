#pragma once

#include <string_view>
#include <vector>

#include "agents/logic/term.h"

// A literal's annotations are a set, kept as a sorted list.
namespace tandem {

/// Sorts `items` and drops repeats.
[[nodiscard]] Term SetOf(std::vector<Term> items, Term tail = Term::EmptyList());
/// The same for the items of a list, which keeps its open tail if it has one.
[[nodiscard]] Term Sorted(const Term& list);

/// `literal` with exactly these annotations.
[[nodiscard]] Term WithAnnotations(const Term& literal, std::vector<Term> annotations);
/// `literal` with these annotations beside its own.
[[nodiscard]] Term Annotated(const Term& literal, std::vector<Term> annotations);

/// `literal[...|_]`, which matches a belief and takes on all of its annotations.
[[nodiscard]] Term WithOpenAnnotations(const Term& literal);

/// The annotations of `literal` that `other` lacks.
[[nodiscard]] std::vector<Term> AnnotationsBeyond(const Term& literal, const Term& other);

/// The first argument of the first annotation with this functor, or null.
[[nodiscard]] const Term* FindAnnotation(const Term& literal, Symbol functor);

[[nodiscard]] bool HasAnnotation(const Term& literal, const Term& annotation);
[[nodiscard]] bool HasSource(const Term& literal);
/// Adds `source(self)` to a literal that names no source.
[[nodiscard]] Term WithDefaultSource(const Term& literal);
/// Makes `source` the only source. Those that it had go inside: `p[source(bo)[source(ann)]]`.
/// A rule takes it on its head, and any other term that is no plain literal is left as it is.
[[nodiscard]] Term WithSource(const Term& literal, const Term& source);
[[nodiscard]] inline Term WithSource(const Term& literal, std::string_view source) {
  return WithSource(literal, Term::Atom(source));
}
[[nodiscard]] Term WithoutSources(const Term& literal);
/// Drops `source(self)`, which means nothing to another agent.
[[nodiscard]] Term WithoutOwnSource(const Term& literal);

}  // namespace tandem
