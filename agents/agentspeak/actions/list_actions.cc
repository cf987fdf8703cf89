// Actions on lists. Several take a string as well, as a list of its characters.

#include <algorithm>
#include <cmath>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/regex.h"
#include "agents/logic/annotations.h"
#include "agents/logic/collection.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

using Items = std::vector<Term>;

Items ItemsOf(Call call, std::size_t index) {
  const Term whole = call[index];
  if (!whole.is_list() && !whole.is_string()) call.Reject(index, "a list or a string");
  return whole.is_string() ? Characters(whole.string()) : ToVector(whole);
}

// A list or a string of `items`, like the argument at `original`.
Term Like(Call call, std::size_t original, std::span<const Term> items) {
  return call[original].is_string() ? Joined(items) : Term::List(items);
}

// No term if it has none.
Term SizeOf(const Term& term) {
  if (term.is_string()) return Count(std::ranges::count_if(term.string(), StartsCharacter));
  if (term.is_collection()) return Count(term.collection().entries().size());
  if (!term.is_list()) return {};
  std::size_t size = 0;
  for (const Term* cell = &term; cell->is_cons(); cell = &cell->tail()) ++size;
  return Count(size);
}

Term Length(Call call) {
  const Term whole = call[0];
  Term size = SizeOf(whole);
  if (!size && whole.is_ground()) call.Reject(0, "a list, a string, a set, a map or a queue");
  return size;
}

bool Member(Call call) {
  return UnifyWithEach(call, 0, [&] {
    Term whole = call[1];
    if (whole.is_list()) return whole;
    if (!whole.is_collection() || whole.collection().kind() == Collection::Kind::kMap) {
      call.Reject(1, "a list, a set or a queue");
    }
    const Collection& collection = whole.collection();
    const Term wanted = call[0];
    if (collection.is_queue() || !wanted.is_ground()) return Term::List(collection.Contents());
    return collection.entries().contains(wanted) ? Term::List({&wanted, 1}) : Term::EmptyList();
  });
}

Outcome Nth(Call call) {
  const auto as_list = [&] { return call[1].is_list() ? call[1] : Term::List(ItemsOf(call, 1)); };
  if (call[0].is_variable()) {
    const auto numbered = [&] {
      Items pairs = ToVector(as_list());
      for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = Term::Cons(Count(i), pairs[i]);
      return Term::List(pairs);
    };
    return call.ForEach(numbered, [&](const Term& pair) {
      return call.Unify(2, pair[1]) && call.Unify(0, pair[0]);
    });
  }
  const Term list = as_list();
  double left = std::trunc(call.Number(0));
  for (const Term& item : list.items()) {
    if (left-- == 0) return call.Unify(2, item);
  }
  return Failure("internal_action", "nth: index " + ToString(call[0]) + " is out of bounds (" +
                                        ToString(SizeOf(list)) + ")");
}

// As in Jason, its bounds are whole numbers, and a number that is given need only lie between them.
bool Range(Call call) {
  const double first = std::trunc(call.Number(1));
  const double last = std::trunc(call.Number(2));
  const double step = call.size() > 3 ? std::trunc(call.Number(3)) : 1;
  if (step == 0) call.Reject(3, "a step other than zero");
  if (!call.IsUnbound(0)) {
    const double given = std::trunc(call.Number(0));
    return first <= given && given <= last;
  }
  const auto within = [&](double value) { return step > 0 ? value <= last : value >= last; };
  return call.Enumerate(Term::Number(first), [&](Term& next) {
    const double value = next.number();
    next = within(value + step) && value + step != value ? Term::Number(value + step) : Term();
    return within(value) && call.Unify(0, Term::Number(value));
  });
}

bool Concat(Call call) {
  const std::size_t last = call.size() - 1;
  const Term first = call[0];
  if (first.is_list()) {
    Items items = ToVector(first);
    Term tail = Term::EmptyList();
    for (std::size_t i = 1; i < last; ++i) {
      std::ranges::move(ToVector(std::exchange(tail, call.List(i))), std::back_inserter(items));
    }
    return call.Unify(last, Term::List(items, tail));
  }
  std::string text = ToText(first);
  for (std::size_t i = 1; i < last; ++i) text += ToText(call[i]);
  return call.IsUnbound(last) ? call.Unify(last, Term::String(text)) : Printed(call[last]) == text;
}

// By index, by a range of indices, or by value.
bool Delete(Call call) {
  const std::size_t from = call.size() - 2;
  const Term what = call[0];
  if (what.is_string() && !call[from].is_list()) {
    return call.Unify(from + 1,
                      Term::String(Regex(what.string()).ReplaceAll(Printed(call[from]), "")));
  }
  const double start = what.is_number() ? std::trunc(what.number()) : 0;
  const double end = call.size() == 4 ? std::trunc(call.Number(1)) : start + 1;
  Items kept;
  double index = 0;
  for (const Term& item : ItemsOf(call, from)) {
    if (!(what.is_number() ? start <= index && index < end : CanUnify(what, item)))
      kept.push_back(item);
    ++index;
  }
  return call.Unify(from + 1, Like(call, from, kept));
}

bool Reverse(Call call) {
  Items items = ItemsOf(call, 0);
  std::ranges::reverse(items);
  const Term whole = call[0];
  return call.Unify(1, whole.is_string() ? Joined(items) : Term::List(items, OpenTail(whole)));
}

bool Sort(Call call) {
  Items items = ToVector(call.List(0));
  std::ranges::sort(items);
  return call.Unify(1, Term::List(items));
}

bool Shuffle(Call call) {
  Items items = ToVector(call.List(0));
  for (std::size_t i = items.size(); i > 1; --i) {
    std::swap(items[i - 1], items[static_cast<std::size_t>(Chance(call) * static_cast<double>(i))]);
  }
  return call.Unify(1, Term::List(items));
}

template <const auto& kPick>
bool Extreme(Call call) {
  const Items items = call.size() == 2 ? ToVector(call.List(0)) : call.Collect(0, 1);
  return !items.empty() && call.Unify(call.size() - 1, *kPick(items));
}

template <const auto& kCombine>
bool SetOperation(Call call) {
  Items result;
  kCombine(ToVector(Sorted(call.List(0))), ToVector(Sorted(call.List(1))),
           std::back_inserter(result));
  return call.Unify(2, Term::List(result));
}

// Offers slices of the second argument to the first: longest first from each start, and the empty
// one last. The state is the pair of the next one's start and end.
bool Slices(Call call, bool any_start, bool any_end) {
  const Items items = ItemsOf(call, 1);
  const auto size = static_cast<double>(items.size());
  const Term wanted_size = call[0].is_ground() ? SizeOf(call[0]) : Term();
  return call.Enumerate(Term::Cons(Count(0), Count(items.size())), [&](Term& state) {
    const double start = state[0].number();
    const double end = state[1].number();
    if (start == end) {
      state = {};
    } else if (any_end && (end - 1 > start || !any_start)) {
      state = Term::Cons(Term::Number(start), Term::Number(end - 1));
    } else {
      state = Term::Cons(Term::Number(start + 1), Term::Number(size));
    }
    if (wanted_size && wanted_size.number() != end - start) return false;
    return call.Unify(0, Like(call, 1,
                              {items.begin() + static_cast<long>(start),
                               items.begin() + static_cast<long>(end)}));
  });
}

}  // namespace

std::vector<Term> Characters(std::string_view text) {
  Items characters;
  while (!text.empty()) {
    const auto* next = std::find_if(text.begin() + 1, text.end(), StartsCharacter);
    characters.push_back(Term::String({text.begin(), next}));
    text = {next, text.end()};
  }
  return characters;
}

Term Joined(std::span<const Term> items) {
  std::string text;
  for (const Term& item : items) text += Printed(item);
  return Term::String(text);
}

void DefineListActions(Catalogue& catalogue) {
  catalogue.Begin("Lists, and strings as lists of characters");
  catalogue.Define(".member(Item, List)", "Each item of a list, a set or a queue", Member);
  catalogue.Define(".nth(Index, List, Item)",
                   "The item at that place, from 0, or each with its place", Nth);
  catalogue.Define(".range(X, From, To[, Step])", "Each whole number between the two", Range);
  catalogue.Define(".length(List, N)", "Its size; also of a set, a map or a queue", [](Call call) {
    const Term size = SizeOf(call[0]);
    return size && call.Unify(1, size);
  });
  catalogue.DefineFunction(".length(List)", "The same as a function", Length);
  catalogue.Define(".empty(List)", "Whether that is 0",
                   [](Call call) { return !call[0].is_cons() && SizeOf(call[0]) == Count(0); });
  catalogue.Define(".concat(First, ..., Result)", "Joins lists, or any other terms into a string",
                   Concat);
  catalogue.Define(
      ".delete(What[, End], List, Result)",
      "Less the item at an index, those up to `End`, or all that unify; from a string, "
      "less what a regular expression matches",
      Delete);
  catalogue.Define(".reverse(List, Result)", "Last first", Reverse);
  catalogue.Define(".sort(List, Result)", "Numbers, then strings, lists and literals", Sort);
  catalogue.Define(".shuffle(List, Result)", "In a random order", Shuffle);
  catalogue.Define(".min(List[, Formula], Least)",
                   "The least item, or of a term over a formula's solutions",
                   Extreme<std::ranges::min_element>);
  catalogue.Define(".max(List[, Formula], Greatest)", "The greatest",
                   Extreme<std::ranges::max_element>);
  catalogue.Define(".union(A, B, Result)", "Of two lists as sets, sorted",
                   SetOperation<std::ranges::set_union>);
  catalogue.Define(".intersection(A, B, Result)", "Likewise",
                   SetOperation<std::ranges::set_intersection>);
  catalogue.Define(".difference(A, B, Result)", "Likewise",
                   SetOperation<std::ranges::set_difference>);
  catalogue.Define(".prefix(Part, List)", "Each beginning, longest first",
                   [](Call call) { return Slices(call, /*any_start=*/false, /*any_end=*/true); });
  catalogue.Define(".suffix(Part, List)", "Each ending",
                   [](Call call) { return Slices(call, /*any_start=*/true, /*any_end=*/false); });
  catalogue.Define(".sublist(Part, List)", "Each run of neighbours",
                   [](Call call) { return Slices(call, /*any_start=*/true, /*any_end=*/true); });
}

}  // namespace tandem::agentspeak
