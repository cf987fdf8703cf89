#include "agents/platform/watched_platform.h"

namespace tandem {

LocalPlatform::Ending WatchedPlatform::Run(Time limit) {
  director_.Begin(*this);
  while (true) {
    if (director_.interrupted()) scheduler().Halt();
    const LocalPlatform::Ending ending = platform_.Run(*this, limit);
    Flush();
    if (ending != LocalPlatform::Ending::kQuiet || !director_.AwaitEdit()) return ending;
  }
}

void WatchedPlatform::Halt(const observed::Halt& halt) {
  Flush();
  director_.Hold(halt);
  if (director_.interrupted()) scheduler().Halt();
}

void WatchedPlatform::Instruct(const observed::Order& order) {
  publisher_.set_watched(order.watched());
  probe_->Obey(order);
  Flush();
}

// An edit may wake an agent before its time.
Time WatchedPlatform::SleepUntil(Time time) {
  while (publisher_.time() < time && !scheduler().busy() && !scheduler().halted()) {
    MoveTo(std::min(time, publisher_.time() + director_.slice()));
  }
  return publisher_.time();
}

Time WatchedPlatform::AfterWork(Time charged) {
  MoveTo(charged);
  return charged;
}

void WatchedPlatform::MoveTo(Time time) {
  Flush();
  publisher_.set_time(time);
  director_.set_time(time);
  director_.Attend();
  if (director_.interrupted()) scheduler().Halt();
}

void WatchedPlatform::Flush() {
  if (!publisher_.watched()) return;
  probe_->Flush();
  director_.Note(publisher_.Take());
}

}  // namespace tandem
