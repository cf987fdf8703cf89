// Actions on text. Most take any term, as it is printed.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/regex.h"
#include "agents/agentspeak/parser.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

bool TermToString(Call call) {
  const Term term = call[0];
  if (!term.is_variable()) return call.Unify(1, Term::String(ToString(term)));
  if (call.IsUnbound(1)) call.Reject(1, "a string, if the first is unbound");
  const std::string text = Printed(call[1]);
  try {
    return call.Unify(0, ParseTerm(text));
  } catch (const InputError&) {
    return call.Unify(0, Term::Atom(text));
  }
}

// Gives the argument `part` the characters of the argument `whole` that the others mark out.
bool Cut(Call call, std::size_t whole, std::size_t part) {
  const std::vector<Term> characters = Characters(Printed(call[whole]));
  const auto size = static_cast<double>(characters.size());
  const double start = call.Number(2);
  const double end = call.size() > 3 && !call.IsUnbound(3) ? call.Number(3) : size;
  if (!(0 <= start && start <= end && end <= size)) return false;
  return call.Unify(part, Joined({characters.begin() + static_cast<long>(start),
                                  characters.begin() + static_cast<long>(end)}));
}

bool Substring(Call call) {
  if (call.size() > 2 && call[2].is_number()) {
    if (call.IsUnbound(0)) return Cut(call, 1, 0);
    if (call.IsUnbound(1)) return Cut(call, 0, 1);
  }
  const std::string part = Printed(call[0]);
  if (call.size() == 2) return Printed(call[1]).find(part) != std::string::npos;
  const auto places = [&] {
    const std::string whole = Printed(call[1]);
    std::vector<double> found;
    for (std::size_t at = 0, characters = 0; at < whole.size(); ++at) {
      if (!StartsCharacter(whole[at])) continue;
      if (std::string_view(whole).substr(at).starts_with(part))
        found.push_back(static_cast<double>(characters));
      ++characters;
    }
    return ToTerm(found);
  };
  const auto length = static_cast<double>(std::ranges::count_if(part, StartsCharacter));
  return call.ForEach(places, [&](const Term& at) {
    return call.Unify(2, at) &&
           (call.size() < 4 || call.Unify(3, Term::Number(at.number() + length - 1)));
  });
}

bool Rewrite(Call call, std::string_view pattern, std::string_view replacement) {
  return call.Unify(call.size() - 1,
                    Term::String(Regex(pattern).ReplaceAll(Printed(call[0]), replacement)));
}

}  // namespace

void DefineTextActions(Catalogue& catalogue) {
  catalogue.Begin("Text");
  catalogue.Define(".substring(Part, Whole[, From[, To]])",
                   "Whether it occurs, or each place where. With a variable for either text, cuts "
                   "that out of the other.",
                   Substring);
  catalogue.Define(".replace(Text, Regex, Replacement, Result)",
                   "Replaces every match; `$1` is its first group",
                   [](Call call) { return Rewrite(call, call.Text(1), call.Text(2)); });
  catalogue.Define(".lower_case(Text, Result)", "In any alphabet",
                   [](Call call) { return Rewrite(call, ".+", "\\L$0"); });
  catalogue.Define(".upper_case(Text, Result)", "Likewise",
                   [](Call call) { return Rewrite(call, ".+", "\\U$0"); });
  catalogue.Define(".term2string(Term, Text)", "Writes a term so that it reads back, or reads one",
                   TermToString);
}

}  // namespace tandem::agentspeak
