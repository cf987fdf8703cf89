#pragma once

#include "agents/bdi/action.h"
#include "agents/logic/names.h"
#include "agents/runtime/time.h"

// The standard actions, by subject. Each group is in the file of its name.
namespace tandem::agentspeak {

void AddBeliefActions(ActionTable& table);
void AddGoalActions(ActionTable& table);
void AddListActions(ActionTable& table);
void AddMathFunctions(ActionTable& table);
void AddSocialActions(ActionTable& table);
void AddTermActions(ActionTable& table);

/// An action that cannot fail, from a function that returns nothing.
template <class Effect>
Action Command(std::size_t least_arguments, std::size_t most_arguments, Effect effect) {
  return {least_arguments, most_arguments, [effect](const ActionCall& call) {
            effect(call);
            return true;
          }};
}

/// An argument that is a length of time. Plans count in milliseconds.
inline Duration Milliseconds(const ActionCall& call, std::size_t index) {
  return FromSeconds(call.Number(index) / 1e3);
}

inline double ToMilliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

/// As `.print` shows it: a string loses its quotes, and all else is as written.
inline std::string Printed(const Term& term) {
  return term.is_string() ? ToText(term) : ToString(term);
}

/// A string for each character of `text`.
inline std::vector<Term> Characters(std::string_view text) {
  std::vector<Term> characters;
  while (!text.empty()) {
    const auto* next = std::find_if(text.begin() + 1, text.end(), StartsCharacter);
    characters.push_back(Term::String({text.begin(), next}));
    text = {next, text.end()};
  }
  return characters;
}

/// The string of `items` printed one after another.
inline Term Joined(std::span<const Term> items) {
  std::string text;
  for (const Term& item : items) text += Printed(item);
  return Term::String(text);
}

/// Offers each item of `list` in turn to the argument at `index`.
inline bool UnifyWithEach(const ActionCall& call, std::size_t index, Term list) {
  return call.Enumerate(std::move(list), [&](Term& rest) {
    const Term cell = std::exchange(rest, rest.is_cons() ? rest.tail() : Term());
    return cell.is_cons() && call.Unify(index, cell.head());
  });
}

}  // namespace tandem::agentspeak
