#include "agents/agentspeak/check/checker.h"

#include <gmock/gmock.h>

#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Lines Warnings(const std::string& text, bool has_environment = false) {
  const agentspeak::Syntax syntax = agentspeak::ParseSyntax({"a.asl", text});
  return agentspeak::Report(
      agentspeak::CheckAll(syntax, {agentspeak::StandardActions(), has_environment}), syntax);
}

TEST(Checker, NamesEachKindOfMistakeWithItsPlaceAndACure) {
  struct Case {
    std::string program;
    std::string warning;
    std::string hint;
  };
  const std::vector<Case> cases = {
      {"+!g <- .prnt(1).", "1:8: warning: unknown action '.prnt'", "did you mean '.print'?"},
      {"+!g <- print(1).", "1:8: warning: unknown action 'print'", "did you mean '.print'?"},
      {"+!g <- h. +!h.", "1:8: warning: unknown action 'h'", "did you mean '!h'?"},
      {"+!g <- jia.near(1).", "1:8: warning: unknown action 'jia.near'", "write it in C++"},
      {"+!g : .member(1).", "1:7: warning: .member takes 2 arguments, not 1",
       ".member(Item, List)"},
      {"+!g : 0 < math.sqrt(1, 2).", "1:11: warning: math.sqrt does not take 2", "math.sqrt(X)"},
      {"!fetsh. +!fetch.", "1:2: warning: no plan for the goal fetsh", "did you mean 'fetch'?"},
      {"+!g <- !g(1).", "1:8: warning: no plan for the goal g(1)", "a.asl:1 is for g/0"},
      {"+!g(a) <- !!g(b).", "1:11: warning: no plan for the goal g(b)", "takes these arguments"},
      {"+!g(_).\n+!g(a) : b.", "2:1: warning: this plan can never be chosen",
       "a.asl:1 comes first"},
      {"+!g : false.", "1:1: warning: this plan can never be chosen", "its context is false"},
      {"+!g : at(Place) <- +done.", "1:10: warning: the variable Place is used only once",
       "_Place"},
      {"+!g(Count) <- .print(Count, Cuont).", "1:29: warning: the variable Cuont is never bound",
       "did you mean 'Count'?"},
      {"big(X) :- X > Limit.", "1:15: warning: the variable Limit is never bound",
       "give it a value"},
      {"+!g : not at(X) <- .print(X).", "1:20: warning: the variable X is unbound here", "'not'"},
      {"+!g <- for (at(X)) {} .print(X).", "1:23: warning: the variable X is unbound here", "loop"},
      {"+!g <- .findall(X, at(X), L); .print(L, X).", "1:31: warning: the variable X is unbound",
       ".findall"},
      {"+!g(N) <- N = N + 1.", "1:11: warning: this can never hold", "a new name"},
      {"count(1). +!g <- ?cuont(_).", "1:18: warning: nothing here adds the belief 'cuont'",
       "did you mean 'count'?"},
      {"+!start. -!strat.", "1:10: warning: there is no other plan for the goal 'strat'",
       "did you mean 'start'?"},
      {"+!g <- .send(bo, tel, x).", "1:8: warning: there is no standard performative 'tel'",
       "did you mean 'tell'?"},
  };
  for (const auto& [program, warning, hint] : cases) {
    EXPECT_THAT(Warnings(program),
                ElementsAre(AllOf(StartsWith("a.asl:" + warning), HasSubstr(hint))))
        << program;
  }
}

TEST(Checker, LeavesSoundProgramsAlone) {
  for (const std::string program : {
           "+!g(X, X). +!g(_, _).",
           "+!g[urgent]. +!g.",
           "+!g(0). +!g(N) <- !g(N - 1).",
           "+!g(_Unused, _) <- .print(1).",
           "!g(1). +!Any <- .print(Any).",
           "+!g <- .add_plan({ +!h <- true }); !h.",
           "+!g(Name) <- .puts(\"hello #{Name}\").",
           "+!g <- .findall(X + 1, p(X), L); .print(L).",
           "+!g(A) <- !h. { +!h <- .print(A). }",
           "{ begin bc(at(X)) } +!at(X) <- .print(X). { end }",
       }) {
    EXPECT_THAT(Warnings(program), IsEmpty()) << program;
  }
}

TEST(Checker, TakesAnyPlainStepForAnActionOfTheEnvironmentIfThereIsOne) {
  const std::string program = "+!g <- move(north); pick; move(south).";
  EXPECT_THAT(Warnings(program, /*has_environment=*/true), IsEmpty());
  EXPECT_THAT(Warnings(program), ElementsAre(HasSubstr("unknown actions 'move', 'pick'")));
}

}  // namespace
}  // namespace tandem::testing
