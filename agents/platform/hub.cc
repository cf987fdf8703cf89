#include "agents/platform/hub.h"

#include <algorithm>

#include <fmt/format.h>

namespace tandem {
namespace {

// The clock moves in slices, so that any run can be interrupted.
constexpr Duration kLongestSlice = std::chrono::seconds(1);
constexpr std::chrono::milliseconds kPulsePeriod(100);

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
  participants_[participant] = {std::move(setup), role, ++incarnations_};
}

void Hub::Bury(const std::string& participant) {
  const auto found = participants_.find(participant);
  if (found == participants_.end()) return;
  Participant& dead = found->second;
  names_by_peer_.erase(std::exchange(dead.peer, ""));
  dead.dead = true;
  dead.awaited = false;
  dead.halt.reset();
}

void Hub::Impair(const std::string& participant, Duration lasts, std::optional<Duration> delay) {
  const auto found = participants_.find(participant);
  if (found == participants_.end()) return;
  for (DelayLine* line : {&found->second.up, &found->second.down}) {
    delay ? line->Slow(now_ + lasts, *delay) : line->Cut(now_ + lasts);
  }
}

Hub::Ending Hub::Run() {
  if (const auto ending = FinishRound()) return *ending;
  Director* const director = options_.director;
  if (director != nullptr) director->Begin(*this);
  int rounds = 0;
  Time resume = now_;
  while (true) {
    if (const auto ending = rounds == 0 ? Attend() : std::nullopt) return *ending;
    const Time due = std::max(NextRound(), resume);
    const Time alarm = alarms_.empty() ? kNever : alarms_.begin()->first;
    if (alarm <= now_) {
      alarms_.extract(alarms_.begin()).mapped()();
    } else if (due <= now_) {
      if (++rounds == kRoundsPerInstant) resume = now_ + kChatterCharge;
      StartRound();
    } else if (std::min(due, alarm) == kNever && !IsWorldActive()) {
      const bool was_edited = director != nullptr && director->AwaitEdit();
      if (!was_edited && alarms_.empty())
        return Ending::kQuiet;  // An agent may have died meanwhile.
      rounds = 0;
    } else if (now_ >= options_.time_limit) {
      return Ending::kTimeLimit;
    } else {
      rounds = 0;
      StartAdvance(std::min({due, alarm, options_.time_limit, now_ + SliceOf(director)}));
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

Time Hub::Participant::NextTurn() const {
  if (up.size() >= kMostUnderWay) return kNever;
  return std::min(role == Role::kPlain ? wake : kNever, down.next_arrival());
}

Time Hub::NextRound() const {
  Time earliest = kNever;
  for (const auto& [name, participant] : participants_) {
    if (participant.dead) return now_;
    earliest = std::min({earliest, participant.NextTurn(), participant.up.next_arrival()});
  }
  return earliest;
}

bool Hub::IsWorldActive() const {
  return std::ranges::any_of(participants_, [](const auto& entry) {
    return entry.second.role == Role::kWorld && entry.second.wake != kNever;
  });
}

void Hub::StartRound() {
  for (auto& [name, participant] : participants_) {
    if (participant.dead || participant.NextTurn() > now_) continue;
    Packet<wire::FromHub> turn{.parcels = participant.down.Take(now_)};
    turn.body.set_turn(now_.count());
    participant.had_turn = true;
    Send(participant, turn);
    participant.unanswered = std::move(turn.parcels);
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
  for (auto& [name, participant] : participants_) {
    participant.briefed = true;
    Send(participant, word);
  }
  standing_order_ = order;
  standing_order_->clear_edit();
  standing_order_->clear_word();
  AwaitAnswers();  // Whatever cuts this short is found again by the next wait.
}

void Hub::Send(Participant& participant, Packet<wire::FromHub>& word) {
  if (participant.dead) return;
  word.peer = participant.peer;
  socket_.Send(word);
  participant.awaited = true;
}

std::optional<Hub::Ending> Hub::FinishRound() {
  if (const auto ending = AwaitAnswers()) return ending;
  if (const auto ending = BriefNewcomers()) return ending;
  if (const auto ending = ReleaseHalted()) return ending;
  PassMail();
  if (options_.director != nullptr) options_.director->Note({});
  if (world_.finished()) return Ending::kFinished;
  if (switchboard_.requested_status()) return Ending::kStopped;
  return std::nullopt;
}

std::optional<Hub::Ending> Hub::BriefNewcomers() {
  if (!standing_order_) return std::nullopt;
  bool is_any_new = false;
  for (auto& [name, participant] : participants_) {
    if (std::exchange(participant.briefed, true)) continue;
    Packet<wire::FromHub> word;
    *word.body.mutable_order() = *standing_order_;
    word.body.mutable_order()->set_time(now_.count());
    Send(participant, word);
    is_any_new = true;
  }
  return is_any_new ? AwaitAnswers() : std::nullopt;
}

// What the dead had sent still arrives, and before the news that they have gone.
void Hub::PassMail() {
  Switchboard::Mail sent;
  for (auto& [name, participant] : participants_) {
    if (std::exchange(participant.had_turn, false) && options_.warden != nullptr) {
      options_.warden->AfterTurn(name);
    }
    std::vector<Parcel> parcels = participant.up.Take(participant.dead ? kNever : now_);
    if (!parcels.empty()) sent[name] = std::move(parcels);
  }
  switchboard_.Route(now_, std::move(sent));
  RemoveTheDead();
  for (Switchboard::Mail mail; !(mail = switchboard_.TakeMail()).empty();) {
    for (auto& [name, parcels] : mail) {
      DelayLine& line = participants_.at(name).down;
      for (Parcel& parcel : parcels) {
        const bool is_full = line.size() >= kMostUnderWay && line.next_arrival() > now_;
        if (is_full && parcel.envelope.has_message()) {
          switchboard_.Return(parcel, "link_full");
        } else {
          line.Push(now_, std::move(parcel));
        }
      }
    }
  }
}

void Hub::RemoveTheDead() {
  for (auto& [name, participant] : participants_) {
    if (!participant.dead) continue;
    std::vector<Parcel> unread = std::move(participant.unanswered);
    std::ranges::move(participant.down.Take(kNever), std::back_inserter(unread));
    for (const std::string& agent : switchboard_.Evict(name, std::move(unread))) {
      if (options_.director != nullptr) options_.director->ForgetMind(agent);
    }
  }
  std::erase_if(participants_, [](const auto& entry) { return entry.second.dead; });
}

// Call it with nothing left to read. A long gap is the hub's own, and counts against nobody.
void Hub::FeelPulses() {
  const auto now = std::chrono::steady_clock::now();
  const Duration gap =
      std::min<Duration>(now - std::exchange(pulses_felt_at_, now), 3 * kPulsePeriod);
  for (auto& [name, participant] : participants_) {
    participant.silence += gap;
    if (participant.silence < kLongestSilence || participant.dead) continue;
    if (options_.warden != nullptr) options_.warden->OnSilence(name, !participant.peer.empty());
  }
}

void Hub::Hear(Packet<wire::ToHub> packet) {
  if (packet.body.has_heartbeat()) {
    const wire::Heartbeat& beat = packet.body.heartbeat();
    const auto found = participants_.find(beat.participant());
    if (found != participants_.end() && found->second.incarnation == beat.incarnation()) {
      found->second.silence = {};
    }
    return;
  }
  if (packet.body.has_hello()) return Greet(packet.body.hello(), packet.peer);
  const auto name = names_by_peer_.find(packet.peer);
  if (name != names_by_peer_.end()) NoteAnswer(std::string(name->second), std::move(packet));
}

std::optional<Hub::Ending> Hub::AwaitAnswers() {
  const auto is_awaited = [](const auto& entry) { return entry.second.awaited; };
  while (crash_.empty()) {
    const auto until_pulse = std::chrono::ceil<std::chrono::milliseconds>(
        pulses_felt_at_ + kPulsePeriod - std::chrono::steady_clock::now());
    const bool is_pulse_due = until_pulse.count() <= 0;
    if (!is_pulse_due && std::ranges::none_of(participants_, is_awaited)) break;
    if (auto packet = socket_.Receive<wire::ToHub>(options_.interrupt.descriptor,
                                                   std::max(until_pulse, {}))) {
      Hear(std::move(*packet));
    } else if (options_.interrupt.IsRaised()) {
      return Ending::kInterrupted;
    } else if (is_pulse_due) {
      FeelPulses();
      if (options_.interrupt.IsRaised()) return Ending::kInterrupted;
    }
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
  Participant& participant = participants_.at(name);
  participant.silence = {};
  if (body.has_crash()) {
    if (participant.started && options_.warden != nullptr) {
      options_.warden->OnCrash(name, body.crash());
    }
    if (!participant.dead) NoteCrash(name, body.crash());
  }
  if (!body.has_yield() && !body.has_halt()) return;
  participant.awaited = false;
  participant.halt = body.has_halt() ? std::optional(body.halt()) : std::nullopt;
  std::ranges::move(*body.mutable_observations(), std::back_inserter(participant.published));
  if (body.has_yield()) NoteYield(participant, body.yield());
  for (Parcel& parcel : answer.parcels) participant.up.Push(now_, std::move(parcel));
}

void Hub::Greet(const wire::Hello& hello, const std::string& peer) {
  const auto expected = participants_.find(hello.participant());
  Packet<wire::FromHub> answer{.peer = peer};
  if (hello.protocol() != kProtocolVersion) {
    answer.body.set_refusal(
        fmt::format("the hub speaks protocol {}, not {}", kProtocolVersion, hello.protocol()));
  } else if (expected == participants_.end() || !expected->second.peer.empty() ||
             expected->second.dead) {
    answer.body.set_refusal("the hub is not waiting for " + hello.participant());
  } else {
    expected->second.peer = peer;
    expected->second.silence = {};
    names_by_peer_[peer] = hello.participant();
    switchboard_.AddParticipant(hello.participant());
    answer.body.mutable_welcome()->set_seed(options_.seed);
    answer.body.mutable_welcome()->set_setup(expected->second.setup);
    answer.body.mutable_welcome()->set_incarnation(expected->second.incarnation);
  }
  socket_.Send(std::move(answer));
}

void Hub::NoteCrash(const std::string& participant, const std::string& cause) {
  if (crash_.empty()) crash_ = participant + " crashed: " + cause;
}

void Hub::NoteYield(Participant& participant, const wire::Yield& yield) {
  participant.started = true;
  participant.unanswered.clear();
  participant.wake = yield.has_wake() ? Time(yield.wake()) : kNever;
  if (participant.role != Role::kWorld) return;
  now_ = Time(yield.reached());
  const bool has_fed = yield.fed() > world_.fed();
  const auto newly_fed = static_cast<int>(yield.fed() - world_.fed());
  world_ = yield;
  if (has_fed && options_.warden != nullptr) options_.warden->OnFed(newly_fed);
  if (crash_.empty()) crash_ = yield.failure();
}

std::map<std::string, wire::Statement> Hub::Close(std::chrono::milliseconds patience) {
  std::erase_if(participants_, [](const auto& entry) { return entry.second.peer.empty(); });
  for (const auto& [name, participant] : participants_) {
    Packet<wire::FromHub> close{.peer = participant.peer};
    close.body.set_close(true);
    socket_.Send(std::move(close));
  }
  std::map<std::string, wire::Statement> statements;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (statements.size() < participants_.size()) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    const auto packet = socket_.Receive<wire::ToHub>(-1, std::max(left, {}));
    if (!packet) break;
    const auto name = names_by_peer_.find(packet->peer);
    if (name == names_by_peer_.end()) continue;
    if (packet->body.has_crash()) NoteCrash(name->second, packet->body.crash());
    if (packet->body.has_statement()) statements[name->second] = packet->body.statement();
  }
  return statements;
}

}  // namespace tandem
