#include "agents/gateway/embassy.h"

#include <algorithm>

#include "agents/platform/codec.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {

Embassy::Embassy(HubLink& link, std::string name, Setup setup)
    : name_(std::move(name)), setup_(std::move(setup)), host_(link, link.seed()) {
  // The hub drops a line from any name that is not in the run.
  link.Post(name_, "", Encode(wire::Membership::SERVICE_JOINS));
  std::set<std::string> visible;
  for (const Setup::Local& local : setup_.locals()) visible.insert(local.name());
  for (const Setup::Peer& peer : setup_.peers()) {
    visible.insert(peer.name());
    host_.Spawn(peer.name())
        .Add<Cyclic>("its mail", std::bind_front(&Embassy::Represent, this, std::cref(peer)))
        ->Accept(Template::Any());
  }
  scheduler().management().Confine(std::move(visible));
}

// The calendar is set afresh, so that deadlines keep their meaning after a pause.
void Embassy::TakeTurn(Time now, std::vector<Parcel> mail) {
  now_ = now;
  scheduler().set_calendar({std::chrono::system_clock::now().time_since_epoch() - now});
  host_.TakeTurn(now, std::move(mail));
  // Until time has passed, the run's agents may have yet to join, or to begin to serve.
  if (now == Time::zero()) return;
  Poll();
  host_.TakeTurn(now, {});
}

wire::Yield Embassy::Status() const {
  wire::Yield yield = host_.Status();
  const Time poll = now_ + kPollPeriod;
  if (!yield.has_wake() || Time(yield.wake()) > poll) yield.set_wake(poll.count());
  return yield;
}

Task<> Embassy::Represent(const Setup::Peer& peer, Behaviour& self) {
  const std::optional<Message> message = co_await self.Receive();
  if (!Serves(message->sender)) co_return Return(peer.name(), *message, "not_served");
  try {
    Forward(peer, *message);
  } catch (const LogicError& error) {
    Warn(peer.name(), "A message from " + message->sender + " was not sent: " + error.what());
    Return(peer.name(), *message, "unwritable");
  }
}

Agent* Embassy::FindProxy(const std::string& identity) {
  const auto peer =
      std::ranges::find(setup_.peers(), Lowered(identity),
                        [](const Setup::Peer& each) { return Lowered(each.identity()); });
  return peer != setup_.peers().end() ? scheduler().Find(peer->name()) : nullptr;
}

bool Embassy::Serves(const std::string& local) const {
  return std::ranges::count(setup_.locals(), local, [](auto& each) { return each.name(); }) > 0;
}

void Embassy::Return(const std::string& peer, const Message& message, std::string_view reason) {
  Agent* proxy = scheduler().Find(peer);
  if (proxy == nullptr || IsUndelivered(message)) return;
  proxy->Send(reason == "too_large" ? TooLarge(message, peer) : Undelivered(message, peer, reason));
}

void Embassy::Warn(const std::string& peer, const std::string& line) {
  if (scheduler().Find(peer) == nullptr) return Warn(line);
  scheduler().transport().Print(peer, Channel::kDiagnostic, line);
}

void Embassy::Warn(const std::string& line) {
  scheduler().transport().Print(name_, Channel::kDiagnostic, line);
}

void Embassy::WarnOnce(const std::string& line) {
  constexpr std::size_t kMostWarnings = 100;
  if (warned_.size() < kMostWarnings && warned_.insert(line).second) Warn(line);
}

}  // namespace tandem::gateway
