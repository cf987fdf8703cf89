#include "agents/platform/hub.h"

#include <algorithm>

#include <fmt/format.h>

namespace tandem {
namespace {

// The clock moves in slices, so that any run can be interrupted.
constexpr Duration kLongestSlice = std::chrono::seconds(1);

Duration SliceOf(const Director* director) {
  return director != nullptr ? director->slice() : kLongestSlice;
}

}  // namespace

Hub::Hub(Options options)
    : options_(std::move(options)),
      switchboard_(options_.director != nullptr ? options_.director->Tap(options_.printer)
                                                : options_.printer) {
  if (options_.director != nullptr) options_.director->set_interrupt(options_.interrupt);
}

void Hub::Expect(const std::string& participant, std::string setup, Role role) {
  participants_[participant] = {std::move(setup), role};
}

Hub::Ending Hub::Run() {
  if (const auto ending = FinishRound()) return *ending;
  Director* const director = options_.director;
  if (director != nullptr) director->Begin(*this);
  int rounds = 0;
  Time resume = now_;
  while (true) {
    if (const auto ending = rounds == 0 ? Attend() : std::nullopt) return *ending;
    const Time due =
        std::max(switchboard_.has_mail() || !sent_.empty() ? now_ : NextWake(Role::kPlain), resume);
    if (due <= now_) {
      if (++rounds == kRoundsPerInstant) resume = now_ + kChatterCharge;
      StartRound();
    } else if (due == kNever && NextWake(Role::kWorld) == kNever) {
      if (director == nullptr || !director->AwaitEdit()) return Ending::kQuiet;
      rounds = 0;
    } else if (now_ >= options_.time_limit) {
      return Ending::kTimeLimit;
    } else {
      rounds = 0;
      StartAdvance(std::min({due, options_.time_limit, now_ + SliceOf(director)}));
    }
    if (const auto ending = FinishRound()) return *ending;
  }
}

std::optional<Hub::Ending> Hub::Attend() {
  if (options_.on_progress) options_.on_progress(world_);
  if (options_.director == nullptr) return std::nullopt;
  options_.director->Attend();
  if (!world_.question().empty()) options_.director->Ask(world_.question());
  if (!crash_.empty()) return Ending::kCrashed;
  if (options_.director->interrupted()) return Ending::kInterrupted;
  return std::nullopt;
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
    Packet<wire::FromHub> turn{.parcels = std::move(mail[name])};
    turn.body.set_turn(now_.count());
    Send(participant, std::move(turn));
  }
}

void Hub::StartAdvance(Time until) {
  now_ = until;
  Packet<wire::FromHub> advance;
  advance.body.set_advance(until.count());
  for (auto& [name, participant] : participants_) {
    if (participant.role == Role::kWorld) Send(participant, advance);
  }
}

void Hub::Instruct(const observed::Order& order) {
  if (!crash_.empty() || options_.interrupt.IsRaised()) return;
  Packet<wire::FromHub> word;
  *word.body.mutable_order() = order;
  for (auto& [name, participant] : participants_) Send(participant, word);
  AwaitAnswers();  // Whatever cuts this short is found again by the next wait.
}

void Hub::Send(Participant& participant, Packet<wire::FromHub> word) {
  word.peer = participant.peer;
  socket_.Send(std::move(word));
  participant.awaited = true;
}

std::optional<Hub::Ending> Hub::FinishRound() {
  if (const auto ending = AwaitAnswers()) return ending;
  if (const auto ending = ReleaseHalted()) return ending;
  switchboard_.Route(now_, std::exchange(sent_, {}));
  if (options_.director != nullptr) options_.director->Note({});
  if (world_.finished()) return Ending::kFinished;
  if (switchboard_.requested_status()) return Ending::kStopped;
  return std::nullopt;
}

std::optional<Hub::Ending> Hub::AwaitAnswers() {
  const auto is_awaited = [](const auto& entry) { return entry.second.awaited; };
  while (crash_.empty() && std::ranges::any_of(participants_, is_awaited)) {
    auto packet = socket_.Receive<wire::ToHub>(options_.interrupt.descriptor);
    if (!packet && options_.interrupt.IsRaised()) return Ending::kInterrupted;
    if (!packet) continue;
    if (packet->body.has_hello()) Greet(packet->body.hello(), packet->peer);
    const auto name = names_by_peer_.find(packet->peer);
    if (name != names_by_peer_.end()) NoteAnswer(name->second, std::move(*packet));
  }
  if (!crash_.empty()) return Ending::kCrashed;
  if (options_.director == nullptr) return std::nullopt;
  options_.director->set_time(now_);
  for (auto& [name, participant] : participants_) {
    options_.director->Note(std::exchange(participant.published, {}));
  }
  return std::nullopt;
}

// One at a time, so that the others stand still while the user looks at each.
std::optional<Hub::Ending> Hub::ReleaseHalted() {
  Packet<wire::FromHub> proceed;
  proceed.body.set_proceed(true);
  for (auto& [name, participant] : participants_) {
    while (participant.halt) {
      options_.director->Hold(observed::Halt(*participant.halt));
      if (options_.director->interrupted()) return Ending::kInterrupted;
      Send(participant, proceed);
      if (const auto ending = AwaitAnswers()) return ending;
    }
  }
  return std::nullopt;
}

void Hub::NoteAnswer(const std::string& name, Packet<wire::ToHub> answer) {
  wire::ToHub& body = answer.body;
  NoteCrash(name, body);
  if (!body.has_yield() && !body.has_halt()) return;
  Participant& participant = participants_.at(name);
  participant.awaited = false;
  participant.halt = body.has_halt() ? std::optional(body.halt()) : std::nullopt;
  std::ranges::move(*body.mutable_observations(), std::back_inserter(participant.published));
  if (!answer.parcels.empty()) std::ranges::move(answer.parcels, std::back_inserter(sent_[name]));
  if (body.has_yield()) NoteYield(participant, body.yield());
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
    switchboard_.AddParticipant(hello.participant());
    answer.body.mutable_welcome()->set_seed(options_.seed);
    answer.body.mutable_welcome()->set_setup(expected->second.setup);
  }
  socket_.Send(std::move(answer));
}

void Hub::NoteCrash(const std::string& participant, const wire::ToHub& body) {
  if (body.has_crash() && crash_.empty()) crash_ = participant + " crashed: " + body.crash();
}

void Hub::NoteYield(Participant& participant, const wire::Yield& yield) {
  participant.wake = yield.has_wake() ? Time(yield.wake()) : kNever;
  if (participant.role != Role::kWorld) return;
  now_ = Time(yield.reached());
  world_ = yield;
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
