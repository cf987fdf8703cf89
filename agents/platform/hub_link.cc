#include "agents/platform/hub_link.h"

#include <condition_variable>
#include <mutex>

#include <fmt/format.h>

namespace tandem {
namespace {

constexpr std::chrono::milliseconds kHeartbeatPeriod(200);

void Beat(const std::stop_token& stop, Socket socket, const wire::Heartbeat& heartbeat) {
  Packet<wire::ToHub> beat;
  *beat.body.mutable_heartbeat() = heartbeat;
  std::mutex unshared;
  std::unique_lock lock(unshared);
  for (std::condition_variable_any pause; !stop.stop_requested();) {
    socket.Send(beat);
    pause.wait_for(lock, stop, kHeartbeatPeriod, [] { return false; });
  }
}

}  // namespace

HubLink::HubLink(const std::string& address, const std::string& participant)
    : socket_(Socket::Connect(address)) {
  Packet<wire::ToHub> hello;
  hello.body.mutable_hello()->set_protocol(kProtocolVersion);
  hello.body.mutable_hello()->set_participant(participant);
  socket_.Send(std::move(hello));
  const wire::FromHub answer = socket_.Receive<wire::FromHub>().value().body;
  if (!answer.has_welcome()) throw std::runtime_error(answer.refusal());
  welcome_ = answer.welcome();
  wire::Heartbeat heartbeat;
  heartbeat.set_participant(participant);
  heartbeat.set_incarnation(welcome_.incarnation());
  heart_ = std::jthread(Beat, socket_.ConnectAgain(), heartbeat);
}

void HubLink::Post(const std::string& from, const std::string& to, Parcel parcel) {
  parcel.envelope.set_from(from);
  parcel.envelope.set_to(to);
  parcel.envelope.set_sequence(++sequences_[from]);
  posted_.push_back(std::move(parcel));
}

bool HubLink::Serve(const std::function<std::unique_ptr<Participant>()>& make) {
  Packet<wire::ToHub> last_word;
  last_word.body.mutable_statement();
  bool crashed = false;
  try {
    const std::unique_ptr<Participant> participant = make();
    ServeUntilClosed(*participant);
    *last_word.body.mutable_statement() = participant->Close();
  } catch (const std::exception& error) {
    Packet<wire::ToHub> crash;
    crash.body.set_crash(error.what());
    socket_.Send(std::move(crash));
    crashed = true;
  }
  // Staying until the hub closes lets it learn the cause before it sees this process end.
  while (!closed_) closed_ = socket_.Receive<wire::FromHub>().value().body.has_close();
  socket_.Send(std::move(last_word));
  return !crashed;
}

void HubLink::ServeUntilClosed(Participant& participant) {
  participant_ = &participant;
  probe_ = participant.probe();
  while (!closed_) {
    Packet<wire::ToHub> yield{.parcels = std::exchange(posted_, {})};
    *yield.body.mutable_yield() = participant.Status();
    auto [word, mail, peer] = Exchange(std::move(yield));
    if (word.has_turn()) {
      publisher().set_time(Time(word.turn()));
      participant.TakeTurn(Time(word.turn()), std::move(mail));
    }
    if (word.has_advance()) participant.Advance(Time(word.advance()));
    if (word.has_order()) Obey(word.order());
  }
}

void HubLink::Halt(const observed::Halt& halt) {
  while (!closed_) {
    Packet<wire::ToHub> halted;
    *halted.body.mutable_halt() = halt;
    const wire::FromHub word = Exchange(std::move(halted)).body;
    if (!word.has_order()) return;
    Obey(word.order());
  }
}

Packet<wire::FromHub> HubLink::Exchange(Packet<wire::ToHub> answer) {
  if (publisher().watched() && probe_ != nullptr) probe_->Flush();
  for (Observation& observation : publisher().Take()) {
    *answer.body.add_observations() = std::move(observation);
  }
  socket_.Send(std::move(answer));
  Packet<wire::FromHub> word = Listen();
  closed_ = word.body.has_close();
  return word;
}

Packet<wire::FromHub> HubLink::Listen() {
  constexpr std::chrono::milliseconds kLookPeriod(20);
  if (!participant_->minds_silence()) return socket_.Receive<wire::FromHub>().value();
  for (const auto start = std::chrono::steady_clock::now();;) {
    if (auto word = socket_.Receive<wire::FromHub>(-1, kLookPeriod)) return std::move(*word);
    participant_->NoteSilence(std::chrono::steady_clock::now() - start);
  }
}

void HubLink::Obey(const observed::Order& order) {
  publisher().set_time(Time(order.time()));
  publisher().set_watched(order.watched());
  participant_->Heed(order);
  if (probe_ != nullptr) probe_->Obey(order);
}

int ParticipantMain(std::span<char*> arguments,
                    const std::function<std::unique_ptr<Participant>(HubLink&)>& make) {
  if (arguments.size() != 3) {
    fmt::print(stderr, "usage: {} NAME ADDRESS\n`tandem run` starts this program.\n", arguments[0]);
    return 2;
  }
  ReuseLargeBuffers();
  try {
    HubLink link(arguments[2], arguments[1]);
    return link.Serve([&] { return make(link); }) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", arguments[1], error.what());
    return 1;
  }
}

}  // namespace tandem
