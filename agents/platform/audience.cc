#include "agents/platform/audience.h"

#include <algorithm>

namespace tandem {

bool Audience::CanSteer() const {
  return std::ranges::any_of(observers_, [](const auto& entry) { return entry.second.steers; });
}

std::optional<Audience::Request> Audience::Receive(int interrupt,
                                                   std::chrono::milliseconds timeout) {
  auto packet = socket_.Receive<observed::Command>(interrupt, timeout);
  if (!packet) return std::nullopt;
  return Request{std::move(packet->body), std::move(packet->peer)};
}

void Audience::Add(const Observation& observation) {
  if (!empty()) *news_.add_observations() = observation;
}

void Audience::Publish(const Board& board, const observed::RunStatus& status) {
  *news_.mutable_status() = status;
  for (auto entry = observers_.begin(); entry != observers_.end();) {
    const std::string& observer = entry->first;
    bool& behind = entry->second.behind;
    const Delivery delivery =
        behind ? Show(observer, board, status)
               : socket_.Send<observed::Bulletin>({.body = news_, .peer = observer});
    behind = delivery == Delivery::kFull;
    entry = delivery == Delivery::kGone ? observers_.erase(entry) : std::next(entry);
  }
  news_.Clear();
}

Delivery Audience::Show(const std::string& observer, const Board& board,
                        const observed::RunStatus& status) {
  Packet<observed::Bulletin> bulletin{.peer = observer};
  bulletin.body.set_whole(true);
  for (const Observation* state : board.States()) *bulletin.body.add_observations() = *state;
  *bulletin.body.mutable_status() = status;
  return socket_.Send(std::move(bulletin));
}

}  // namespace tandem
