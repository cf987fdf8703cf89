#include "arms/franka/tool_worker.h"

#include <utility>

namespace tandem::arms::franka {

ToolWorker::ToolWorker(Library& library, const Settings& settings, std::function<void()> changed)
    : library_(library),
      settings_(settings),
      changed_(std::move(changed)),
      status_{.connecting = settings.tool != Tool::Kind::kNone},
      reconnect_(status_.connecting),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

ToolWorker::Status ToolWorker::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void ToolWorker::Place(Order order) {
  const std::lock_guard lock(mutex_);
  if (settings_.tool == Tool::Kind::kNone || (status_.trouble && !status_.connecting)) return;
  order_ = order;
  status_.busy = true;
}

void ToolWorker::MakeWay() {
  const std::lock_guard lock(mutex_);
  if (!in_the_way_ || status_.busy || status_.trouble) return;
  order_ = Order::kRelease;
  status_.busy = true;
}

void ToolWorker::StartSeeking() {
  const std::lock_guard lock(mutex_);
  if (settings_.tool != Tool::Kind::kSuction || status_.holding || status_.busy) return;
  order_ = Order::kGrip;
  status_.busy = seeking_ = true;
}

void ToolWorker::StopSeeking() {
  const std::lock_guard lock(mutex_);
  seeking_ = false;
}

void ToolWorker::Recover() {
  if (settings_.tool == Tool::Kind::kNone) return;
  const std::lock_guard lock(mutex_);
  status_.connecting = reconnect_ = true;
  woken_.notify_one();
}

void ToolWorker::Run(const std::stop_token& stop) {
  constexpr auto kNap = std::chrono::milliseconds(50);

  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    ++status_.pulse;
    if (!effector_ && !woken_.wait_for(lock, stop, kNap, [&] { return reconnect_; })) continue;
    const bool reconnect = std::exchange(reconnect_, false);
    const Order order = reconnect ? Order::kNone : std::exchange(order_, Order::kNone);
    Effector::Reading reading{.holding = status_.holding};
    lock.unlock();

    std::optional<Trouble> trouble;
    try {
      reading = reconnect ? Reconnect() : Carry(order);
    } catch (const Error& error) {
      effector_.reset();
      trouble = ToolTrouble(error.what(), settings_);
    }

    lock.lock();
    const bool news =
        reconnect || order != Order::kNone || trouble || reading.holding != status_.holding;
    if (seeking_ && !reading.holding && order_ == Order::kNone) order_ = Order::kGrip;
    if (trouble) order_ = Order::kNone;
    status_ = {.connecting = reconnect_,
               .busy = order_ != Order::kNone,
               .holding = reading.holding,
               .trouble = std::move(trouble),
               .pulse = status_.pulse};
    in_the_way_ = reading.in_the_way;
    lock.unlock();
    if (news) changed_();
  }
}

Effector::Reading ToolWorker::Reconnect() {
  try {
    if (effector_) return effector_->Read();
  } catch (const Error&) {
    effector_.reset();  // The tool takes one client at a time.
  }
  effector_ = ConnectEffector(library_, settings_);
  return effector_->Read();
}

Effector::Reading ToolWorker::Carry(Order order) {
  switch (order) {
    case Order::kGrip: return effector_->Grip();
    case Order::kRelease: return effector_->Release();
    case Order::kNone: break;
  }
  return effector_->Read();
}

}  // namespace tandem::arms::franka
