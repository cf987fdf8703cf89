#include "agents/logic/knowledge_base.h"

#include <gmock/gmock.h>

#include "agents/logic/solver.h"
#include "agents/logic/variables.h"
#include "tests/support/random_terms.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Knowledge : public ::testing::Test {
 protected:
  void AddRule(const Term& head_and_body) {
    const Pattern rule = Generalise(head_and_body);
    beliefs_.AddRule({rule.term[0], rule.term[1], rule.slots});
  }

  KnowledgeBase beliefs_;
  Lines changes_;
  Subscription listening_ = beliefs_.Listen([this](const BeliefChange& change) {
    changes_.push_back((change.added ? "+" : "-") + ToString(change.belief));
  });
};

TEST_F(Knowledge, AWriteIsReadableAtOnceAndIsAnnouncedOnce) {
  EXPECT_TRUE(beliefs_.Add("at(home)"_t));
  EXPECT_FALSE(beliefs_.Add("at(home)"_t));

  EXPECT_EQ(beliefs_.Ask("at(X)[source(S)]"_t), "at(home)[source(self)]"_t);
  EXPECT_THAT(changes_, ElementsAre("+at(home)[source(self)]"));
}

TEST_F(Knowledge, ABeliefLastsWhileItHasASource) {
  beliefs_.Add("rain[source(ann)]"_t);
  beliefs_.Add("rain"_t);

  EXPECT_TRUE(beliefs_.Remove("rain"_t));
  EXPECT_FALSE(beliefs_.Remove("rain"_t));
  EXPECT_THAT(beliefs_.Beliefs(), ElementsAre("rain[source(ann)]"_t));
  EXPECT_TRUE(beliefs_.Remove("rain[source(_)]"_t));
  EXPECT_THAT(beliefs_.Beliefs(), IsEmpty());
}

TEST_F(Knowledge, ReplaceTakesOneAndAbolishTakesAll) {
  for (const Term& belief : {"n(1)"_t, "n(2)"_t, "n(3)[source(bo)]"_t}) beliefs_.Add(belief);

  beliefs_.Replace("n(4)"_t);
  EXPECT_THAT(beliefs_.AskAll("n(_)"_t), ElementsAre("n(4)"_t, "n(3)"_t, "n(1)"_t));
  beliefs_.Abolish("n(_)"_t);
  EXPECT_THAT(beliefs_.Beliefs(), IsEmpty());
}

TEST_F(Knowledge, RefusesWhatIsNotALiteral) {
  EXPECT_THROW(beliefs_.Add("42"_t), LogicError);
  EXPECT_THROW(beliefs_.Remove("[a]"_t), LogicError);
}

TEST_F(Knowledge, TheIndexFindsWhatAScanWouldInTheSameOrder) {
  RandomTerms terms(4, RandomTerms::Variety::kFew);
  std::vector<Term> added;
  for (int i = 0; i < 200; ++i) {
    added.push_back(Rename(Literal("p", terms.Draw(1), i)));
    beliefs_.Add(added.back(), Position::kLast);
  }
  for (int i = 0; i < 200; ++i) {
    const Term query = Literal("p", terms.Draw(1), Term::Variable());
    std::vector<Term> expected;
    std::vector<Term> found;
    for (const Term& belief : added) {
      if (CanUnify(query, belief)) expected.push_back(belief[1]);
    }
    for (const Term& answer : beliefs_.AskAll(query)) found.push_back(answer[1]);
    ASSERT_EQ(found, expected) << query;
  }
}

TEST_F(Knowledge, RulesBacktrackThroughNegationAndDisjunction) {
  for (const Term& road : {"road(a, b)"_t, "road(b, c)"_t, "road(a, d)"_t}) {
    beliefs_.Add(road, Position::kLast);
  }
  AddRule("rule(reaches(X, Z), road(X, Y) & (Y = Z | reaches(Y, Z)))"_t);
  AddRule("rule(end(X), reaches(a, X) & not road(X, _))"_t);

  EXPECT_THAT(beliefs_.AskAll("end(_)"_t), ElementsAre("end(c)"_t, "end(d)"_t));
}

TEST_F(Knowledge, RulesRecurseFarDeeperThanTheCppStackCould) {
  AddRule("rule(odd(N), N > 0 & not odd(N - 1))"_t);

  EXPECT_TRUE(beliefs_.Ask("odd(200001)"_t));
  EXPECT_FALSE(beliefs_.Ask("odd(200000)"_t));
}

TEST_F(Knowledge, ARuleThatNeverEndsIsAnError) {
  AddRule("rule(forever, forever)"_t);
  EXPECT_THROW(static_cast<void>(beliefs_.Ask("forever"_t)), LogicError);
}

TEST_F(Knowledge, AnOpenSearchSurvivesTheRemovalOfWhatItHasFound) {
  for (const Term& note : {"note(1)[source(a), source(b)]"_t, "note(2)[source(c)]"_t}) {
    beliefs_.Add(note, Position::kLast);
  }
  changes_.clear();
  const Term query = "note(N)[source(S)]"_t;
  Solver solver(beliefs_);

  for (const Solver::Mark search = solver.Open(query, 0); solver.Next(search);) {
    beliefs_.Remove(solver.bindings().Instantiate(query));
  }

  EXPECT_THAT(changes_,
              ElementsAre("-note(1)[source(a)]", "-note(1)[source(b)]", "-note(2)[source(c)]"));
}

TEST_F(Knowledge, AQueryOnAnyArgumentsFindsWhatAWalkThroughAllWouldInTheSameOrder) {
  Random random(3, "indexes");
  const auto draw = [&](int open_in) {
    std::vector<Term> arguments(4);
    for (Term& argument : arguments) {
      const Term number = Term::Number(static_cast<double>(random.Index(3)));
      argument = random.Index(2) == 0 ? number : Literal("p", number);
      if (random.Index(open_in) == 0) argument = Term::Variable();
    }
    return Term::Structure("b"_sym, arguments);
  };
  std::size_t found = 0;
  for (int i = 0; i < 600; ++i) {
    beliefs_.Add(draw(20), random.Index(2) == 0 ? Position::kFirst : Position::kLast);
    if (i % 4 == 0) beliefs_.Remove(draw(2));
    const Term query = draw(2);
    std::vector<Term> expected;
    for (const Clause& clause : beliefs_.Clauses()) {
      Bindings bindings;
      if (bindings.Unify(query, ValueOf(clause))) expected.push_back(bindings.Show(query, 0));
      bindings.Undo({});
    }
    ASSERT_EQ(Generalise(Term::List(beliefs_.AskAll(query))).term,
              Generalise(Term::List(expected)).term);
    found += expected.size();
  }
  EXPECT_GT(found, 1000);
}

}  // namespace
}  // namespace tandem::testing
