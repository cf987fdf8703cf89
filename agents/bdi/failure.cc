#include "agents/bdi/failure.h"

#include "agents/logic/annotations.h"

namespace tandem {

Failure FailureFrom(const std::exception& error) {
  const bool is_argument = dynamic_cast<const ArgumentError*>(&error) != nullptr;
  return {is_argument ? "wrong_arguments" : "ia_failed", error.what()};
}

Term WithFailure(const Term& goal, const Failure& failure) {
  if (!failure.error) return goal;
  std::vector<Term> annotations = failure.annotations;
  annotations.push_back(Literal("error", failure.error));
  annotations.push_back(Literal("error_msg", Term::String(failure.message)));
  if (failure.position.line > 0) {
    annotations.push_back(Literal("code_line", failure.position.line));
    annotations.push_back(Literal("code_src", Term::String(UrlOf(failure.position))));
  }
  try {
    std::vector<Term> with_code = annotations;
    if (failure.code) with_code.push_back(Literal("code", failure.code));
    return Annotated(goal, std::move(with_code));
  } catch (const LogicError&) {
    // The step may have failed for the very reason that its terms nest to the limit.
    std::erase_if(annotations, [](const Term& term) { return term.nests_deeply(); });
    return Annotated(goal, std::move(annotations));
  }
}

Failure FailureIn(const Term& goal) {
  const auto noted = [&](Symbol functor) {
    const Term* found = FindAnnotation(goal, functor);
    return found != nullptr ? *found : Term();
  };
  Failure failure;
  failure.error = noted("error"_sym);
  failure.code = noted("code"_sym);
  if (const Term message = noted("error_msg"_sym)) failure.message = ToText(message);
  const Term line = noted("code_line"_sym);
  const Term url = noted("code_src"_sym);
  if (line.is_number() && url.is_string() && url.string().starts_with(kFileScheme)) {
    failure.position = {Symbol(url.string().substr(kFileScheme.size())),
                        static_cast<int>(line.number())};
  }
  return failure;
}

}  // namespace tandem
