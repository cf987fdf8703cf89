#pragma once

#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/bdi/bdi_behaviour.h"
#include "agents/plans/draft.h"
#include "agents/plans/vocabulary.h"

namespace tandem::plans {

class Mind;
template <class Triggering, class Bound>
class PlanBuilder;

/// Something that runs beside an agent's plans, and writes what it senses. `sensors.h` has three.
struct Sensor {
  std::string name;
  std::function<Task<>(Mind mind)> sense;
};

/// An agent's beliefs and plans, as typed C++ sees them. They are the ones that its AgentSpeak has,
/// if it has any. This is a handle: copy it freely, for as long as the agent lasts.
///
///     mind.On(temperature(T, H)).When(limit(L))
///         .Where([](double t, int, double limit) { return t > limit; })
///         .Run(T, [](Self& me, double t) { me.Tell("nurse", fever(t)); });
///
/// Include `plans.h`, which has the rest.
class Mind {
 public:
  /// Gives the agent a `BdiBehaviour`, unless it has one.
  explicit Mind(Agent& agent);
  explicit Mind(Reasoner& reasoner) : reasoner_(&reasoner) {}

  [[nodiscard]] Agent& agent() const { return reasoner_->agent(); }

  // Each of these begins a plan. Plans are tried in the order that they were added.

  /// For a belief that is added, a signal, or a goal.
  template <class P>
  [[nodiscard]] auto On(const P& event,
                        std::source_location where = std::source_location::current()) {
    return Begin(P::kSort == Sort::kGoal ? Trigger::Kind::kAchieve : Trigger::Kind::kAdded, event,
                 where);
  }
  template <class P>
  [[nodiscard]] auto OnRemoved(const P& belief,
                               std::source_location where = std::source_location::current()) {
    static_assert(P::kIsBelief, "only a belief can be removed");
    return Begin(Trigger::Kind::kRemoved, belief, where);
  }
  template <class P>
  [[nodiscard]] auto OnFailure(const P& goal,
                               std::source_location where = std::source_location::current()) {
    static_assert(P::kSort == Sort::kGoal, "only a goal can fail");
    return Begin(Trigger::Kind::kAchieveFailed, goal, where);
  }

  /// From now on, other agents can tell it, signal to it and ask it to achieve only the words that
  /// have been listed, with arguments of their types. Anything else draws a warning.
  template <class... Words>
  void Accept(const Words&... /*words*/) {
    (Admit(&Words::Describes, {Words::name(), Words::kArity}, Words::kSort), ...);
  }
  void Attach(Sensor sensor);

  template <class P>
  void Add(const P& belief) {
    static_assert(P::kIsBelief, "only a belief can be added: Raise a signal, or Start a goal");
    Write(belief);
  }
  /// Removes every belief that matches, whoever gave it. Says whether there was one.
  template <class P>
  bool Remove(const P& pattern) {
    static_assert(P::kIsBelief, "only a belief can be removed");
    return Abolish(pattern.term);
  }
  template <class P>
  void Raise(P signal) {
    static_assert(P::kSort == Sort::kSignal, "only a signal can be raised");
    Write(std::move(signal));
  }
  /// As a new intention, which nobody waits for.
  template <class P>
  void Start(const P& goal) {
    static_assert(P::kSort == Sort::kGoal, "only a goal can be started");
    Write(goal);
  }
  /// Whichever of those three suits it.
  template <class P>
  void Write(P fact) {
    static_assert(P::kHasOnlyValues,
                  "this needs a value for each argument, not a variable or `any`");
    if constexpr (P::kSort == Sort::kSignal) {
      reasoner_->Post({Trigger::Kind::kAdded, std::move(fact.term)});
    } else {
      Write(P::kSort, fact.term);
    }
  }

  /// Gives another agent a belief, a signal or a goal. Says whether there is such an agent.
  template <class P>
  bool Tell(const std::string& receiver, const P& fact) {
    static_assert(P::kHasOnlyValues,
                  "this needs a value for each argument, not a variable or `any`");
    return Send(receiver, P::kSort, fact.term);
  }

  /// The values of its variables, for each belief that matches or follows from a rule.
  template <class P>
  [[nodiscard]] auto FindAll(const P& pattern) const {
    static_assert(P::kIsBelief, "only beliefs can be looked for");
    return Solutions(pattern.term, typename P::Scope());
  }
  template <class P>
  [[nodiscard]] bool Believes(const P& pattern) const {
    return !FindAll(pattern).empty();
  }

 protected:
  [[nodiscard]] Reasoner& reasoner() const { return *reasoner_; }

 private:
  template <class Triggering, class Bound>
  friend class PlanBuilder;

  template <class P>
  auto Begin(Trigger::Kind kind, const P& event, const std::source_location& where) {
    Mention(event);
    return PlanBuilder<typename P::Scope, typename P::Scope>(
        *this, internal::Draft(*reasoner_, {kind, event.term}, where));
  }
  template <class P>
  void Mention(const P& phrase) {
    if constexpr (P::kSort == Sort::kLatest) KeepOnlyLatest(Predicate::Of(phrase.term));
  }

  template <class... Vars>
  auto Solutions(const Term& pattern, internal::Scope<Vars...> /*scope*/) const {
    std::vector<std::tuple<typename Vars::Type...>> all;
    for (const Term& values : Collect(pattern, {Vars::name()...})) {
      [[maybe_unused]] std::size_t checked = 0;
      if (!(internal::Denotes<typename Vars::Type>(values[checked++]) && ...)) continue;
      all.push_back(internal::DecodeAll<typename Vars::Type...>(values));
    }
    return all;
  }

  void Write(Sort sort, const Term& fact);
  bool Send(const std::string& receiver, Sort sort, const Term& fact);
  bool Abolish(const Term& pattern);
  void Admit(bool (*describes)(const Term&), const Predicate& word, Sort sort);
  void KeepOnlyLatest(const Predicate& word);
  // Each as a structure that has the values of `variables`.
  [[nodiscard]] std::vector<Term> Collect(const Term& pattern, std::vector<Symbol> variables) const;

  Reasoner* reasoner_;
};

}  // namespace tandem::plans
