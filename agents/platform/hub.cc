#include "agents/platform/hub.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/platform/wall_clock.h"

namespace tandem {
namespace {

// The clock moves in slices, so that a paced run looks smooth and any run can be interrupted.
Duration SliceAt(double speed) {
  constexpr double kWallSeconds = 0.02;
  return FromSeconds(std::clamp(kWallSeconds * speed, 1e-3, 1.0));
}

}  // namespace

Hub::Hub(Options options) : options_(std::move(options)), switchboard_(options_.printer) {}

void Hub::Expect(const std::string& participant, std::string setup, Role role) {
  participants_[participant] = {std::move(setup), role};
}

Hub::Ending Hub::Run() {
  if (const auto ending = FinishRound()) return *ending;
  PacedClock pace(options_.speed, options_.interrupt);
  int rounds = 0;
  Time resume = now_;
  while (true) {
    const Time due = std::max(switchboard_.has_mail() ? now_ : NextWake(Role::kPlain), resume);
    if (due <= now_) {
      if (++rounds == kRoundsPerInstant) resume = now_ + kChatterCharge;
      StartRound();
    } else if (due == kNever && NextWake(Role::kWorld) == kNever) {
      return Ending::kQuiet;
    } else if (now_ >= options_.time_limit) {
      return Ending::kTimeLimit;
    } else {
      rounds = 0;
      StartAdvance(std::min({due, options_.time_limit, now_ + SliceAt(options_.speed)}));
    }
    if (const auto ending = FinishRound()) return *ending;
    if (rounds > 0) continue;
    pace.SleepUntil(now_);
    if (options_.on_progress) options_.on_progress(now_, progress_);
  }
}

Time Hub::NextWake(Role role) const {
  Time earliest = kNever;
  for (const auto& [name, participant] : participants_) {
    if (participant.role == role) earliest = std::min(earliest, participant.wake);
  }
  return earliest;
}

void Hub::StartRound() {
  Switchboard::Mail mail = switchboard_.TakeMail();
  for (auto& [name, participant] : participants_) {
    const bool due = participant.role == Role::kPlain && participant.wake <= now_;
    if (!due && !mail.contains(name)) continue;
    Packet<wire::FromHub> turn{.parcels = std::move(mail[name]), .peer = participant.peer};
    turn.body.set_turn(now_.count());
    socket_.Send(std::move(turn));
    participant.awaited = true;
  }
}

void Hub::StartAdvance(Time until) {
  now_ = until;
  for (auto& [name, participant] : participants_) {
    if (participant.role != Role::kWorld) continue;
    Packet<wire::FromHub> advance{.peer = participant.peer};
    advance.body.set_advance(until.count());
    socket_.Send(std::move(advance));
    participant.awaited = true;
  }
}

std::optional<Hub::Ending> Hub::FinishRound() {
  const auto is_awaited = [](const auto& entry) { return entry.second.awaited; };
  Switchboard::Mail sent;
  while (std::ranges::any_of(participants_, is_awaited)) {
    auto packet = socket_.Receive<wire::ToHub>(options_.interrupt);
    if (!packet) return Ending::kInterrupted;
    if (packet->body.has_hello()) Greet(packet->body.hello(), packet->peer);
    const auto name = names_by_peer_.find(packet->peer);
    if (name == names_by_peer_.end()) continue;
    NoteCrash(name->second, packet->body);
    if (!crash_.empty()) return Ending::kCrashed;
    if (!packet->body.has_yield()) continue;
    NoteYield(participants_.at(name->second), packet->body.yield());
    sent[name->second] = std::move(packet->parcels);
  }
  switchboard_.Route(now_, std::move(sent));
  if (finished_) return Ending::kFinished;
  if (switchboard_.stop_requested()) return Ending::kStopped;
  return std::nullopt;
}

void Hub::Greet(const wire::Hello& hello, const std::string& peer) {
  const auto expected = participants_.find(hello.participant());
  Packet<wire::FromHub> answer{.peer = peer};
  if (hello.protocol() != kProtocolVersion) {
    answer.body.set_refusal(
        fmt::format("the hub speaks protocol {}, not {}", kProtocolVersion, hello.protocol()));
  } else if (expected == participants_.end() || !expected->second.peer.empty()) {
    answer.body.set_refusal("the hub is not waiting for " + hello.participant());
  } else {
    expected->second.peer = peer;
    names_by_peer_[peer] = hello.participant();
    answer.body.mutable_welcome()->set_seed(options_.seed);
    answer.body.mutable_welcome()->set_setup(expected->second.setup);
  }
  socket_.Send(std::move(answer));
}

void Hub::NoteCrash(const std::string& participant, const wire::ToHub& body) {
  if (body.has_crash() && crash_.empty()) crash_ = participant + " crashed: " + body.crash();
}

void Hub::NoteYield(Participant& participant, const wire::Yield& yield) {
  participant.awaited = false;
  participant.wake = yield.has_wake() ? Time(yield.wake()) : kNever;
  if (participant.role != Role::kWorld) return;
  now_ = Time(yield.reached());
  finished_ = yield.finished();
  progress_ = yield.progress();
}

std::map<std::string, wire::Statement> Hub::Close(std::chrono::milliseconds patience) {
  std::erase_if(participants_, [](const auto& entry) { return entry.second.peer.empty(); });
  for (const auto& [name, participant] : participants_) {
    Packet<wire::FromHub> close{.peer = participant.peer};
    close.body.set_close(true);
    socket_.Send(std::move(close));
  }
  std::map<std::string, wire::Statement> statements;
  while (statements.size() < participants_.size()) {
    const auto packet = socket_.Receive<wire::ToHub>(-1, patience);
    if (!packet) break;
    const auto name = names_by_peer_.find(packet->peer);
    if (name == names_by_peer_.end()) continue;
    NoteCrash(name->second, packet->body);
    if (packet->body.has_statement()) statements[name->second] = packet->body.statement();
  }
  return statements;
}

}  // namespace tandem
