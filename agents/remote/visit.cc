#include "agents/remote/visit.h"

#include <fmt/format.h>

#include "agents/runtime/time.h"

namespace tandem::remote {
namespace {

// A command can cost the run a whole round.
constexpr int kNuisanceOfCommand = 10;
constexpr std::size_t kMostNotices = 100;
constexpr std::chrono::milliseconds kNoWait(0);

}  // namespace

Visit::Visit(std::string name, Caller caller, Rights rights, Log log, WallTime now)
    : name_(std::move(name)),
      caller_(std::move(caller)),
      rights_(std::move(rights)),
      log_(std::move(log)),
      heard_at_(now) {
  Notify("");  // So that it knows that it is in.
}

Visit::~Visit() {
  if (!name_.empty() || !inner_) return;
  observed::Command leave;
  leave.set_leave(true);
  inner_->Send<observed::Command>({leave});
}

std::string Visit::Title() const {
  if (!name_.empty()) return name_;
  return "the observer " + (caller_.holder.empty() ? "at " + caller_.host : caller_.holder);
}

// An observer that falls behind is not read for, so the director skips its updates.
void* Visit::inner_handle() const {
  const bool has_room = !name_.empty() || tether_.backlog() < Tether::kWindow;
  return inner_ && has_room ? inner_->handle() : nullptr;
}

void Visit::Observe(const std::string& director) {
  inner_.emplace(Socket::Connect(director, Socket::Callers::kObservers));
}

void Visit::Engage(const std::string& hub, const wire::Launch& launch, Passport passport) {
  inner_.emplace(Socket::Connect(hub));
  passport_ = std::move(passport);
  ++life_;
  answers_owed_ = 1;
  wire::Consignment consignment;
  *consignment.mutable_launch() = launch;
  Queue(std::move(consignment));
}

void Visit::Fence() {
  inner_.reset();
  wire::Consignment consignment;
  consignment.set_fence(true);
  Queue(std::move(consignment));
}

void Visit::Notify(const std::string& line) {
  if (notices_.size() >= kMostNotices || !notices_.insert(line).second) return;
  if (!line.empty()) log_(line);
  wire::Consignment consignment;
  consignment.set_notice(line);
  Queue(std::move(consignment));
}

void Visit::Queue(wire::Consignment consignment) {
  consignment.set_life(life_);
  tether_.Queue(consignment);
}

Visit::Outcome Visit::Hear(const Caller& caller, const wire::Carrier& carrier, WallTime now) {
  if (carrier.connection() < connection_) return {1};
  if (std::exchange(caller_, caller).route != caller.route) tether_.Rewind();
  connection_ = carrier.connection();
  if (std::exchange(is_lost_, false)) {
    log_(fmt::format("The link to {} is back, after {:.1f} s.", Title(),
                     ToSeconds(now - heard_at_)));
  }
  heard_at_ = now;

  auto [is_progress, consignment] = tether_.Hear(carrier);
  if (!consignment) return {is_progress ? 0 : 1};
  if (name_.empty()) {
    if (!consignment->has_command()) throw std::runtime_error("an observer may send only commands");
    Relay(std::move(*consignment->mutable_command()));
    return {kNuisanceOfCommand};
  }
  if (consignment->life() != life_ || !inner_) return {1};
  // The hub would end the run for an agent that crashes as it starts.
  if (consignment->to_hub().has_crash() && !passport_.is_device) {
    consignment->set_fate("crashed: " + consignment->to_hub().crash());
  }
  if (consignment->has_fate()) {
    inner_.reset();
    return {0, consignment->fate()};
  }
  Relay(*consignment);
  return {.pid = consignment->pid()};
}

void Visit::Relay(wire::Consignment& consignment) {
  if (answers_owed_-- == 0) throw std::runtime_error("it spoke out of turn");
  Packet<wire::ToHub> answer = Unstow(*consignment.mutable_to_hub(), consignment);
  for (const std::string& trespass : Screen(answer, passport_)) {
    Notify(fmt::format("With its key, {} may not {}. That was ignored.", name_, trespass));
  }
  inner_->Send(std::move(answer));
}

void Visit::Relay(observed::Command command) {
  if (!rights_.control && command.has_attach()) command.set_spectate(true);
  if (rights_.control || command.has_spectate() || command.has_peek() || command.has_leave()) {
    inner_->Send<observed::Command>({std::move(command)});
  } else {
    Notify(fmt::format("With its key, {} may only watch. Its commands are ignored.", Title()));
  }
}

void Visit::Pump(Door& door, WallTime now) {
  while (inner_handle() != nullptr) {
    wire::Consignment consignment;
    if (name_.empty()) {
      auto bulletin = inner_->Receive<observed::Bulletin>(-1, kNoWait);
      if (!bulletin) break;
      *consignment.mutable_bulletin() = std::move(bulletin->body);
    } else {
      auto word = inner_->Receive<wire::FromHub>(-1, kNoWait);
      if (!word) break;
      Stow(std::move(*word), *consignment.mutable_from_hub(), consignment);
      ++answers_owed_;
    }
    Queue(std::move(consignment));
  }
  if (now - heard_at_ > kLinkSilence) {
    NoteLinkLost(fmt::format("nothing has come for {} s", kLinkSilence.count()));
  }
  for (const wire::Carrier& carrier : tether_.TakeDue(now)) door.Send(caller_, carrier);
}

void Visit::NoteLinkLost(const std::string& cause) {
  if (!std::exchange(is_lost_, true))
    log_(fmt::format("The link to {} is lost: {}.", Title(), cause));
}

}  // namespace tandem::remote
