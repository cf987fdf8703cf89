// Actions that test the kind of a term, or turn it into text and back.

#include <algorithm>
#include <cctype>

#include "agents/agentspeak/actions/groups.h"
#include "agents/agentspeak/parser.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;

template <class Test>
Action Testing(Test test) {
  return {1, 1, [test](Call call) -> bool { return std::invoke(test, call[0]); }};
}

template <class Convert>
Action ChangingCase(Convert convert) {
  return {2, 2, [convert](Call call) {
            std::string text = Printed(call[0]);
            std::ranges::transform(text, text.begin(), convert);
            return call.Unify(1, Term::String(text));
          }};
}

bool TermToString(Call call) {
  if (call[0].is_variable()) return call.Unify(0, ParseTerm(call.Text(1)));
  return call.Unify(1, Term::String(Printed(call[0])));
}

// Finds the first argument in the second, or cuts a part out of the first.
bool Substring(Call call) {
  const std::string first = Printed(call[0]);
  if (call.size() > 2 && call[1].is_variable()) {
    const std::vector<Term> characters = Characters(first);
    const auto size = static_cast<double>(characters.size());
    const double start = call.Number(2);
    const double end = call.size() > 3 ? call.Number(3) : size;
    if (!(0 <= start && start <= end && end <= size)) return false;
    return call.Unify(1, Joined({characters.begin() + static_cast<int>(start),
                                 characters.begin() + static_cast<int>(end)}));
  }
  const std::string whole = Printed(call[1]);
  std::vector<double> positions;
  for (auto at = whole.find(first); at != std::string::npos; at = whole.find(first, at + 1)) {
    positions.push_back(
        static_cast<double>(std::ranges::count_if(whole.substr(0, at), StartsCharacter)));
  }
  return call.size() == 2 ? !positions.empty() : UnifyWithEach(call, 2, ToTerm(positions));
}

}  // namespace

void AddTermActions(ActionTable& table) {
  table.Add(".atom", Testing(&Term::is_atom));
  table.Add(".ground", Testing(&Term::is_ground));
  table.Add(".list", Testing(&Term::is_list));
  table.Add(".literal", Testing(&Term::is_literal));
  table.Add(".number", Testing(&Term::is_number));
  table.Add(".string", Testing(&Term::is_string));
  table.Add(".structure", Testing([](const Term& t) { return t.is_literal() || t.is_list(); }));
  table.Add(".term2string", {2, 2, TermToString});
  table.Add(".substring", {2, 4, Substring});
  table.Add(".lower_case", ChangingCase([](unsigned char c) { return std::tolower(c); }));
  table.Add(".upper_case", ChangingCase([](unsigned char c) { return std::toupper(c); }));
}

}  // namespace tandem::agentspeak
