#include "agents/runtime/composites.h"

#include <algorithm>
#include <span>

namespace tandem {

std::size_t Composite::CountRunning() const {
  return started_ - std::ranges::count_if(std::span(parts_).first(started_), &Behaviour::done);
}

void Composite::OnPause() {
  for (const auto& part : parts_) part->Pause();
}

void Composite::OnResume() {
  for (const auto& part : std::span(parts_).first(started_)) part->Resume();
}

void Composite::OnEnd() {
  for (const auto& part : parts_) part->Kill();
}

Task<> Sequential::Run() {
  while (has_unstarted()) {
    StartNext();
    co_await Until("its present part to end", [this] { return CountRunning() == 0; });
  }
}

Task<> Parallel::Run() {
  const auto is_over = [this] { return CountEnded() >= enough_ || CountRunning() == 0; };
  do {
    while (has_unstarted()) StartNext();
    co_await Until("its parts to end", [&] { return has_unstarted() || is_over(); });
  } while (has_unstarted() && CountEnded() < enough_);
}

}  // namespace tandem
