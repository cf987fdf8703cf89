#include "agents/runtime/behaviour.h"

#include "agents/runtime/agent.h"

namespace tandem {

void Behaviour::Pause() {
  if (!std::exchange(paused_, true)) OnPause();
}

void Behaviour::Resume() {
  if (std::exchange(paused_, false)) OnResume();
  agent_.Wake();
}

void Behaviour::Kill() {
  if (std::exchange(done_, true)) return;
  agent_.has_ended_behaviours_ = true;
  agent_.Wake();
}

std::optional<Message> Behaviour::TryReceive() {
  if (mailbox_.empty()) return std::nullopt;
  return std::move(*TakeMail());
}

Task<std::optional<Message>> Behaviour::Receive(Duration timeout) {
  if (!template_) throw std::logic_error("Receive() needs Accept() to say which messages to get");
  co_await Until("a message", [this] { return has_mail(); }, timeout);
  co_return TryReceive();
}

bool Behaviour::IsReady(Time now) const {
  return is_active() && agent_.is_active() && (!fiber_ || fiber_->IsReady(now));
}

Time Behaviour::deadline() const { return fiber_ && !paused_ ? fiber_->deadline() : kNever; }

void Behaviour::TakeTurn(Time now) {
  if (!fiber_) fiber_.emplace(Run());
  fiber_->Resume(now);
  done_ = done_ || fiber_->done();
}

void Behaviour::End() {
  done_ = true;
  fiber_.reset();
  OnEnd();
}

}  // namespace tandem
