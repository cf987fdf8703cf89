#include "agents/runtime/barrier.h"

#include "agents/runtime/fiber.h"

namespace tandem {

Barrier::Barrier(Contacts& contacts, std::string name, const std::vector<std::string>& others)
    : contacts_(contacts), name_(std::move(name)) {
  listener_ = contacts_.Listen({.on_change = std::bind_front(&Barrier::Note, this)});
  for (const std::string& member : others) {
    rounds_reached_[member] = 0;
    contacts_.Subscribe(member);
    if (const auto presence = contacts_.Find(member)) Note(member, *presence);
  }
}

Task<> Barrier::ArriveAndWait() {
  contacts_.SetStatus(Literal("barrier", name_, ++round_));
  for (const auto& [member, round] : rounds_reached_) {
    const std::string& awaited = member;
    const WaitReason reason(member + " to reach the barrier " + name_, WaitReason::Kind::kAgent,
                            Term::Atom(member));
    co_await Until(reason, [&] { return HasArrived(awaited); });
  }
}

void Barrier::Note(const std::string& member, const Presence& presence) {
  const Term& status = presence.status;
  const bool is_arrival = status.arity() == 2 && status[1].is_number() &&
                          status == Literal("barrier", name_, status[1]);
  if (is_arrival && rounds_reached_.contains(member)) rounds_reached_[member] = status[1].number();
}

bool Barrier::HasArrived(const std::string& member) const {
  const std::optional<Presence> presence = contacts_.Find(member);
  return rounds_reached_.at(member) >= round_ || (presence && !presence->available);
}

}  // namespace tandem
