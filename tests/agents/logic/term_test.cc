#include <gmock/gmock.h>

#include "agents/logic/bindings.h"
#include "agents/logic/variables.h"
#include "tests/support/random_terms.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using Variety = RandomTerms::Variety;

TEST(Term, IsBuiltFromCppValues) {
  EXPECT_EQ(Literal("at", "arm1", 0.5, Term::String("x"), std::vector{1, 2}),
            R"(at(arm1,0.5,"x",[1,2]))"_t);
}

TEST(Term, PrintsNumbersAsJavaDoes) {
  EXPECT_EQ(ToString("[3.0, 0.001, 0.0001, 12345678.5, 1e18, 1e19, -0.0, 1/0]"_t),
            "[3,0.001,1.0E-4,1.23456785E7,1000000000000000000,1.0E19,0,Infinity]");
}

TEST(Term, OrdersNumbersThenStringsThenListsThenLiterals) {
  EXPECT_EQ(Sorted(R"([b, "s", 10, f(1), [1], 2, a, [], f(0,0)])"_t),
            R"([2, 10, "s", [], [1], a, b, f(0,0), f(1)])"_t);
}

TEST(Term, VariablesOfOneNameSortByAgeWhereverTheyAreInMemory) {
  std::vector<Term> variables(100);
  for (int round = 0; round < 2; ++round) {  // The second reuses the memory of the first.
    variables.assign(variables.size(), Term());
    for (Term& variable : variables) variable = Term::Variable("X");
    EXPECT_TRUE(std::ranges::is_sorted(variables));
  }
}

TEST(Term, OrderIsTotalAndAgreesWithEqualityAndHash) {
  RandomTerms terms(1, Variety::kFew);
  int equal = 0;
  for (int i = 0; i < 20000; ++i) {
    const std::array<Term, 3> t = {terms.Draw(2), terms.Draw(2), terms.Draw(2)};
    ASSERT_EQ(t[0]<t[1], t[1]> t[0]);
    ASSERT_EQ(t[0] == t[1], !(t[0] < t[1]) && !(t[1] < t[0]));
    ASSERT_TRUE(!(t[0] < t[1] && t[1] < t[2]) || t[0] < t[2]);
    if (t[0] != t[1]) continue;
    ++equal;
    ASSERT_EQ(Hash(t[0]), Hash(t[1]));
  }
  EXPECT_GT(equal, 100);
}

TEST(Term, AListOfAMillionItemsOverflowsNoStack) {
  const Term tail = Term::Variable("T");
  const Term open = Term::List(std::vector<Term>(1'000'000, Term::Number(1)), tail);
  Bindings bindings;

  ASSERT_TRUE(bindings.Unify(Rename(open), open));
  ASSERT_TRUE(bindings.Unify(tail, "[2]"_t));
  const Term closed = bindings.Instantiate(open);

  EXPECT_TRUE(closed.is_ground());
  EXPECT_LT(closed, open);
  EXPECT_EQ(ToString(closed).size(), 2'000'003);
}

TEST(Term, RefusesToNestPastTheLimit) {
  Term nested = Term::Atom("z");
  for (std::uint32_t i = 0; i < Term::kMaxDepth; ++i) nested = Literal("s", nested);
  EXPECT_THROW(static_cast<void>(Literal("s", nested)), LogicError);
}

TEST(Unification, MakesBothSidesEqualAndIsSymmetric) {
  RandomTerms terms(2, Variety::kFew);
  int unified = 0;
  for (int i = 0; i < 20000; ++i) {
    const Term a = terms.Draw();
    const Term b = terms.Draw();
    const bool backwards = CanUnify(b, a);
    Bindings bindings;
    const bool forwards = bindings.Unify(a, b);
    ASSERT_EQ(forwards, backwards) << a << " = " << b;
    ASSERT_TRUE(!forwards || bindings.Instantiate(a) == bindings.Instantiate(b)) << a << " = " << b;
    unified += forwards ? 1 : 0;

    bindings.Undo({});
    ASSERT_EQ(bindings.Instantiate(a), a);
    ASSERT_EQ(bindings.Instantiate(b), b);
  }
  EXPECT_GT(unified, 2000);
  EXPECT_LT(unified, 18000);
}

TEST(Unification, OfAPatternWithSlotsAgreesWithThatOfItsValue) {
  RandomTerms terms(3, Variety::kFew);
  for (int i = 0; i < 20000; ++i) {
    const Term a = Rename(terms.Draw());
    const Term b = terms.Draw();
    const bool expected = CanUnify(a, b);
    const Pattern pattern = Generalise(a);
    Bindings bindings;
    ASSERT_EQ(bindings.Match(pattern.term, bindings.Allocate(pattern.slots), b), expected)
        << a << " = " << b;
    bindings.Undo({});
  }
}

TEST(Unification, NeverMakesATermContainItself) {
  const Term equation = "X = f(a, [X])"_t;
  EXPECT_FALSE(CanUnify(equation[0], equation[1]));
}

TEST(Unification, TakesTheAnnotationsOnTheLeftAsASubset) {
  EXPECT_TRUE(CanUnify("p[a]"_t, "p[b, a]"_t));
  EXPECT_FALSE(CanUnify("p[a, b]"_t, "p[a]"_t));
  EXPECT_FALSE(CanUnify("p[k]"_t, "p"_t));
  // The first pairing that suits n(X) leaves nothing for z(X).
  EXPECT_TRUE(CanUnify("p[n(X), z(X)]"_t, "p[n(1), n(2), z(2)]"_t));
}

}  // namespace
}  // namespace tandem::testing
