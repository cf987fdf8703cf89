// Actions on lists. Several take a string as well, as a list of its characters.

#include <algorithm>

#include "agents/agentspeak/actions/groups.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/agent.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;
using Items = std::vector<Term>;

Items ItemsOf(Call call, std::size_t index) {
  const Term whole = call[index];
  if (!whole.is_list() && !whole.is_string()) call.Reject(index, "a list or a string");
  return whole.is_string() ? Characters(whole.string()) : ToVector(whole);
}

// Gives the last argument `items`, as a list or a string like the argument at `original`.
bool Give(Call call, std::size_t original, const Items& items) {
  return call.Unify(call.size() - 1,
                    call[original].is_string() ? Joined(items) : Term::List(items));
}

// An action that edits the items of its first argument, and gives its last the result.
template <class Edit>
Action Editing(std::size_t arguments, Edit edit) {
  return {arguments, arguments, [edit](Call call) {
            Items items = ItemsOf(call, 0);
            edit(items, call);
            return Give(call, 0, items);
          }};
}

Action KeepingThoseInSecond(bool wanted) {
  return Editing(3, [wanted](Items& items, Call call) {
    const Items others = ToVector(Sorted(call.List(1)));
    std::erase_if(items,
                  [&](auto& item) { return std::ranges::binary_search(others, item) != wanted; });
    items = ToVector(SetOf(items));
  });
}

template <class Pick>
Action Extreme(Pick pick) {
  return {2, 2, [pick](Call call) {
            const Items items = ToVector(call.List(0));
            return !items.empty() && call.Unify(1, *pick(items));
          }};
}

Term Length(Call call) {
  if (call[0].is_variable()) return {};
  return Term::Number(static_cast<double>(ItemsOf(call, 0).size()));
}

bool Concat(Call call) {
  Items items;
  const bool of_lists = call[0].is_list();
  for (std::size_t i = 0; i + 1 < call.size(); ++i) {
    std::ranges::move(of_lists ? ToVector(call.List(i)) : Items{call[i]},
                      std::back_inserter(items));
  }
  return call.Unify(call.size() - 1, of_lists ? Term::List(items) : Joined(items));
}

bool Nth(Call call) {
  const Items items = ItemsOf(call, 1);
  const auto size = static_cast<double>(items.size());
  const bool given = call[0].is_number();
  return call.Enumerate(given ? call[0] : Term::Number(0), [&](Term& next) {
    const double at = next.number();
    next = !given && at + 1 < size ? Term::Number(at + 1) : Term();
    return at >= 0 && at < size && call.Unify(0, Term::Number(at)) &&
           call.Unify(2, items[static_cast<std::size_t>(at)]);
  });
}

bool Range(Call call) {
  const double last = call.Number(2);
  const double step = call.size() > 3 ? call.Number(3) : 1;
  if (step == 0) call.Reject(3, "a step other than zero");
  const auto within = [&](double value) { return step > 0 ? value <= last : value >= last; };
  return call.Enumerate(Term::Number(call.Number(1)), [&](Term& next) {
    const double value = next.number();
    next = within(value + step) ? Term::Number(value + step) : Term();
    return within(value) && call.Unify(0, Term::Number(value));
  });
}

// By index, by a range of indices, or by value.
bool Delete(Call call) {
  const std::size_t from = call.size() - 2;
  const Term what = call[0];
  if (what.is_string() && call[from].is_string()) {
    std::string text = ToText(call[from]);
    const std::string_view part = what.string();
    for (std::size_t at = 0; !part.empty() && (at = text.find(part, at)) != std::string::npos;) {
      text.erase(at, part.size());
    }
    return call.Unify(from + 1, Term::String(text));
  }
  const double end = call.size() == 4 ? call.Number(1) : what.number() + 1;
  Items kept;
  double index = 0;
  for (const Term& item : ItemsOf(call, from)) {
    const bool doomed =
        what.is_number() ? what.number() <= index && index < end : CanUnify(what, item);
    if (!doomed) kept.push_back(item);
    ++index;
  }
  return Give(call, from, kept);
}

void Shuffle(Items& items, Call call) {
  for (std::size_t i = items.size(); i > 1; --i) {
    std::swap(items[i - 1], items[call.agent().random().Index(i)]);
  }
}

void Unite(Items& items, Call call) { items = ToVector(Sorted(Term::List(items, call.List(1)))); }

}  // namespace

void AddListActions(ActionTable& table) {
  table.Add(".member", {2, 2, [](Call call) { return UnifyWithEach(call, 0, call.List(1)); }});
  table.Add(".nth", {3, 3, Nth});
  table.Add(".range", {3, 4, Range});
  table.Add(".empty", {1, 1, [](Call call) { return ItemsOf(call, 0).empty(); }});
  table.Add(".length",
            {2, 2, [](Call call) { return Length(call) && call.Unify(1, Length(call)); }});
  table.AddFunction(".length", 1, Length);
  table.Add(".concat", {2, Action::kAnyNumber, Concat});
  table.Add(".delete", {3, 4, Delete});
  table.Add(".reverse", Editing(2, [](Items& items, Call) { std::ranges::reverse(items); }));
  table.Add(".sort", Editing(2, [](Items& items, Call) { std::ranges::stable_sort(items); }));
  table.Add(".shuffle", Editing(2, Shuffle));
  table.Add(".min", Extreme(std::ranges::min_element));
  table.Add(".max", Extreme(std::ranges::max_element));
  table.Add(".union", Editing(3, Unite));
  table.Add(".intersection", KeepingThoseInSecond(true));
  table.Add(".difference", KeepingThoseInSecond(false));
}

}  // namespace tandem::agentspeak
