#include "agents/platform/audience.h"

namespace tandem {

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
  for (auto entry = behind_.begin(); entry != behind_.end();) {
    auto& [observer, behind] = *entry;
    const Delivery delivery =
        behind ? Show(observer, board, status)
               : socket_.Send<observed::Bulletin>({.body = news_, .peer = observer});
    behind = delivery == Delivery::kFull;
    entry = delivery == Delivery::kGone ? behind_.erase(entry) : std::next(entry);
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
