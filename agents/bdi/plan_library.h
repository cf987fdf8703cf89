#pragma once

#include <memory>
#include <vector>

#include "agents/bdi/plan.h"

namespace tandem {

/// In `+!g(X) : X == a & ...`, the test that tells by the event's first argument alone that the
/// plan does not apply. Null if it starts with none such.
[[nodiscard]] const Term* GuardOf(const Plan& plan);

/// The plans that could answer events of one kind, functor and arity, in order.
class PlanFamily {
 public:
  [[nodiscard]] const Plans& plans() const { return plans_; }

  /// Calls `visit` with each plan whose first argument and guard might match `literal`, until it
  /// returns true. Says whether it did.
  template <class Visit>
  bool Search(const Term& literal, Visit&& visit) const;

  void Add(std::shared_ptr<const Plan> plan, Position position);
  void Remove(const Plan& plan);

 private:
  using Places = std::vector<std::uint32_t>;

  void Index(std::uint32_t place);
  void Reindex();

  Plans plans_;
  KeyMap<Places> by_key_;  // Empty in a small family.
  Places general_;
};

/// An agent's plans, or a plan's subplans, filed by the events that they could answer.
class PlanLibrary {
 public:
  /// It stays as it is, whatever then happens to the library.
  using Family = std::shared_ptr<const PlanFamily>;

  /// Plans are tried in order.
  void Add(std::shared_ptr<const Plan> plan, Position position = Position::kLast);
  /// `plan` must be in the library.
  void Remove(const Plan& plan);
  /// Likewise, and `replacement` must have the same trigger.
  void Replace(const Plan& plan, const std::shared_ptr<const Plan>& replacement);

  [[nodiscard]] const Plans& all() const { return all_; }
  /// How many plans it has ever been given.
  [[nodiscard]] std::size_t additions() const { return additions_; }
  /// The plan whose label has the functor and arguments of `label`, or null.
  [[nodiscard]] std::shared_ptr<const Plan> Labelled(const Term& label) const;

  /// The plans for the kind, functor and arity of `event`, with those that have a variable for a
  /// trigger. Null if there are none. If `event` has a variable itself, all those of its kind.
  [[nodiscard]] Family Candidates(const Trigger& event) const {
    const Family* filed = Filed(event);
    return filed != nullptr ? *filed : Gather(event);
  }
  /// The same where a plan names the event's functor, and otherwise null.
  [[nodiscard]] const Family* Filed(const Trigger& event) const {
    const Family* known = event.literal.is_literal() ? families_.Find(KeyFor(event)) : nullptr;
    return known != nullptr && *known ? known : nullptr;
  }
  /// Whether a plan has that trigger, other than by a variable.
  [[nodiscard]] bool Names(Trigger::Kind kind, const Predicate& predicate) const;
  [[nodiscard]] bool Has(Trigger::Kind kind) const {
    return counts_[static_cast<std::size_t>(kind)] > 0;
  }

 private:
  // The kind is folded into the arity, so that one table serves for all.
  static Predicate KeyFor(Trigger::Kind kind, const Predicate& predicate) {
    return {predicate.functor, predicate.arity * Trigger::kKinds + static_cast<std::size_t>(kind)};
  }
  static Predicate KeyFor(const Trigger& event) {
    return KeyFor(event.kind, Predicate::Of(event.literal));
  }
  [[nodiscard]] Family Gather(const Trigger& event) const;
  void Refile();

  Plans all_;
  std::size_t additions_ = 0;
  Plans wildcards_;
  PredicateMap<Family> families_;
  std::array<std::uint32_t, Trigger::kKinds> counts_{};
};

template <class Visit>
bool PlanFamily::Search(const Term& literal, Visit&& visit) const {
  const IndexKey key = by_key_.empty() ? kAnyKey : FirstArgumentKey(literal);
  if (key == kAnyKey) {
    for (const auto& plan : plans_) {
      if (visit(plan)) return true;
    }
    return false;
  }
  std::span<const std::uint32_t> keyed;
  if (const Places* found = by_key_.Find(key)) keyed = *found;
  for (std::span<const std::uint32_t> general = general_; !keyed.empty() || !general.empty();) {
    auto& earlier = keyed.empty() || (!general.empty() && general[0] < keyed[0]) ? general : keyed;
    if (visit(plans_[earlier[0]])) return true;
    earlier = earlier.subspan(1);
  }
  return false;
}

}  // namespace tandem
