#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "agents/logic/annotations.h"
#include "agents/runtime/random.h"

namespace tandem::testing {

/// Draws terms of every kind, for property tests.
class RandomTerms {
 public:
  enum class Variety : bool {
    kFew,      ///< Few names and no annotations, so that two terms often unify.
    kAwkward,  ///< Names that need quotes, text that needs escapes, numbers of every size.
  };

  RandomTerms(std::uint64_t seed, Variety variety)
      : random_(seed, "terms"), awkward_(variety == Variety::kAwkward) {}

  Term Draw(int depth = 3) {
    switch (random_.Index(depth == 0 ? 4 : 7)) {
      case 0: return variables_[random_.Index(variables_.size())];
      case 1: return Term::Atom(DrawName());
      case 2: return Term::Number(DrawNumber());
      case 3: return Term::String(DrawName());
      case 4: return DrawList(depth);
      default: break;
    }
    const Symbol functor(DrawName());
    const Term structure = Term::Structure(functor, DrawSome(depth));
    return awkward_ && random_.Index(3) == 0 ? WithAnnotations(structure, DrawSome(depth))
                                             : structure;
  }

 private:
  std::string_view DrawName() {
    constexpr auto kNames =
        std::to_array<std::string_view>({"a", "b", "Two words", "it's", "say \"hi\"", "back\\slash",
                                         "line\nbreak", "~no", "", "größe", "if", "1st", "%d {}"});
    return kNames[random_.Index(awkward_ ? kNames.size() : 2)];
  }

  double DrawNumber() {
    if (!awkward_ || random_.Index(2) == 0) return static_cast<double>(random_.Index(2));
    const double digits = random_.Uniform(-1, 1);
    return digits * std::pow(10, random_.Uniform(-30, 30));
  }

  std::vector<Term> DrawSome(int depth) {
    std::vector<Term> terms(random_.Index(3));
    for (Term& term : terms) term = Draw(depth - 1);
    return terms;
  }

  Term DrawList(int depth) {
    const std::vector<Term> items = DrawSome(depth);
    return Term::List(items, random_.Index(4) == 0 ? variables_[0] : Term::EmptyList());
  }

  Random random_;
  bool awkward_;
  std::array<Term, 3> variables_ = {Term::Variable("X"), Term::Variable("Y"), Term::Variable("Z")};
};

}  // namespace tandem::testing
