#include "agents/bdi/failure.h"

#include "agents/logic/annotations.h"

namespace tandem {

Term WithFailure(const Term& goal, const Failure& failure) {
  std::vector<Term> annotations = failure.annotations;
  annotations.push_back(Literal("error", failure.error));
  annotations.push_back(Literal("error_msg", Term::String(failure.message)));
  if (failure.code) annotations.push_back(Literal("code", failure.code));
  if (failure.position.line > 0) {
    annotations.push_back(Literal("code_line", failure.position.line));
    annotations.push_back(Literal("code_src", Term::String(failure.position.file.name())));
  }
  return Annotated(goal, std::move(annotations));
}

}  // namespace tandem
