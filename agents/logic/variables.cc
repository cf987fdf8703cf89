#include "agents/logic/variables.h"

#include <map>

namespace tandem {
namespace {

// Replaces each variable by what `make` gives for it and for its number, in order of appearance.
class Substitution {
 public:
  using Make = Term (*)(std::uint32_t number, Symbol name);

  explicit Substitution(Make make) : make_(make) {}

  Term operator()(const Term& term) {
    if (term.is_ground()) return term;
    if (term.is_variable()) {
      const std::uint32_t number = size();
      Term& replacement = replacements_[term];
      if (!replacement) replacement = make_(number, term.functor());
      return replacement;
    }
    if (!term.is_cons()) return term.Rebuilt(*this, (*this)(term.annotations()));
    std::vector<Term> items;
    const Term* rest = &term;
    for (; rest->is_cons(); rest = &rest->tail()) items.push_back((*this)(rest->head()));
    return Term::List(items, (*this)(*rest));
  }

  [[nodiscard]] std::uint32_t size() const { return replacements_.size(); }

 private:
  Make make_;
  std::map<Term, Term> replacements_;
};

}  // namespace

Pattern Generalise(const Term& value) {
  Substitution to_slots(Term::Slot);
  Term pattern = to_slots(value);
  return {std::move(pattern), to_slots.size()};
}

Term Rename(const Term& value) {
  Substitution to_fresh([](std::uint32_t, Symbol name) { return Term::Variable(name); });
  return to_fresh(value);
}

}  // namespace tandem
