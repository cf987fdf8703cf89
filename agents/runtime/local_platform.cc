#include "agents/runtime/local_platform.h"

namespace tandem {

LocalPlatform::LocalPlatform(Printer printer, std::uint64_t seed)
    : printer_(std::move(printer)),
      presence_([this](PresenceNotice notice) {
        if (Agent* agent = scheduler_.Find(notice.to)) agent->Deliver(std::move(notice));
      }),
      scheduler_(*this, seed) {}

LocalPlatform::Ending LocalPlatform::Run(Clock& clock, Time limit) {
  for (Time now = scheduler_.now();;) {
    scheduler_.Run(now);
    if (scheduler_.halted()) return Ending::kStopped;
    if (!scheduler_.busy() && scheduler_.next_alarm() == kNever) return Ending::kQuiet;
    if (now >= limit) return Ending::kTimeLimit;
    const Time due = std::min(scheduler_.next_alarm(), limit);
    now = scheduler_.busy() ? clock.AfterWork(std::min(now + Scheduler::kBusyCharge, due))
                            : clock.SleepUntil(due);
  }
}

LocalPlatform::Ending LocalPlatform::Run(Time limit) {
  SimulatedClock clock;
  return Run(clock, limit);
}

void LocalPlatform::Join(const std::string& agent) {
  names_.insert(agent);
  presence_.Join(agent);
}

void LocalPlatform::Leave(const std::string& agent) {
  names_.erase(agent);
  presence_.Leave(agent);
  scheduler_.NoteDeparture(agent);
}

void LocalPlatform::Send(const std::string& receiver, std::unique_ptr<Message> message) {
  ++statistics_.messages;
  if (observer_ != nullptr) observer_->OnMessage(receiver, *message);
  if (Agent* agent = scheduler_.Find(receiver)) agent->Deliver(std::move(message));
}

void LocalPlatform::Measure(const std::string& agent, const std::string& name, double value) {
  if (!statistics_.Measure(name, value)) {
    printer_(agent, Channel::kDiagnostic, Statistics::kTooManyMetrics);
  }
}

void LocalPlatform::Dismiss(const std::string& /*agent*/, const std::string& victim,
                            Duration grace) {
  if (Agent* agent = scheduler_.Find(victim)) agent->Stop(grace);
}

void LocalPlatform::SetSuspended(const std::string& /*agent*/, const std::string& target,
                                 bool suspended) {
  if (Agent* agent = scheduler_.Find(target)) agent->SetSuspended(suspended);
}

void LocalPlatform::StopRun(const std::string& /*agent*/, int status) {
  status_ = status;
  scheduler_.Halt();
}

}  // namespace tandem
