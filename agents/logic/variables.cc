#include "agents/logic/variables.h"

#include <unordered_map>

#include "agents/logic/collection.h"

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
      Term& replacement = replacements_[term.identity()];
      if (!replacement) replacement = make_(number, term.functor());
      return replacement;
    }
    if (term.is_slot()) return term;
    if (!term.is_cons()) {
      // Annotations are numbered last, as they are written.
      const Term rebuilt = term.Rebuilt(*this, term.annotations());
      if (term.annotations().is_ground()) return rebuilt;
      return rebuilt.Rebuilt(std::identity(), (*this)(term.annotations()));
    }
    std::vector<Term> items;
    const Term* rest = &term;
    for (; rest->is_cons(); rest = &rest->tail()) items.push_back((*this)(rest->head()));
    return Term::List(items, (*this)(*rest));
  }

  [[nodiscard]] std::uint32_t size() const { return replacements_.size(); }

 private:
  Make make_;
  std::unordered_map<const void*, Term> replacements_;
};

Term CopyCollections(const Term& term, std::uint32_t depth) {
  if (!term.has_collection()) return term;
  Term::CheckDepth(depth);
  const auto copy = [depth](const Term& part) { return CopyCollections(part, depth + 1); };
  if (!term.is_collection() && !term.is_cons()) return term.Rebuilt(copy, copy(term.annotations()));
  std::vector<Term> items = term.is_cons() ? ToVector(term) : term.collection().Contents();
  for (Term& item : items) item = copy(item);
  return term.is_cons() ? Term::List(items, OpenTail(term))
                        : Collection::Of(term.collection().kind(), items);
}

}  // namespace

Pattern Generalise(const Term& value) {
  if (value.is_ground()) return {value};
  Substitution to_slots(Term::Slot);
  Term pattern = to_slots(value);
  return {std::move(pattern), to_slots.size()};
}

Term Rename(const Term& value) {
  if (value.is_ground()) return value;
  return Substitution([](std::uint32_t, Symbol name) { return Term::Variable(name); })(value);
}

Term Detach(const Term& value) {
  if (value.is_ground() && !value.has_collection()) return value;
  return CopyCollections(Rename(value), 0);
}

}  // namespace tandem
