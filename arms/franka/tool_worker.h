#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "arms/franka/effector.h"
#include "arms/franka/faults.h"

namespace tandem::arms::franka {

/// The thread that owns the tool, whose calls block. Between orders it reads the tool's state, and
/// so notices a lost piece. No call here blocks, and any thread may make one.
class ToolWorker {
 public:
  struct Status {
    bool connecting = false;
    bool busy = false;
    bool holding = false;
    std::optional<Trouble> trouble;
    std::uint64_t pulse = 0;  ///< Rises several times a second, unless a call has not returned.
  };

  /// Starts to connect. `changed` is called on the worker's thread, with no lock held.
  /// `library` and `settings` must outlive it.
  ToolWorker(Library& library, const Settings& settings, std::function<void()> changed);

  [[nodiscard]] Status status() const;

  // An order replaces one that has not begun, and is dropped if the tool is in trouble.
  void Grip() { Place(Order::kGrip); }
  void Release() { Place(Order::kRelease); }
  /// Opens fingers that are closed on nothing.
  void MakeWay();
  /// Between these two, a pump tries again and again for a seal.
  void StartSeeking();
  void StopSeeking();
  /// Connects again, unless the link proves sound.
  void Recover();

 private:
  enum class Order { kNone, kGrip, kRelease };

  void Place(Order order);
  void Run(const std::stop_token& stop);
  [[nodiscard]] Effector::Reading Reconnect();
  [[nodiscard]] Effector::Reading Carry(Order order);

  Library& library_;
  const Settings& settings_;
  const std::function<void()> changed_;
  std::unique_ptr<Effector> effector_;  // The thread's alone.

  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  Status status_;
  Order order_ = Order::kNone;
  bool reconnect_ = true;
  bool in_the_way_ = false;
  bool seeking_ = false;

  std::jthread thread_;  // Last, so that it ends first.
};

}  // namespace tandem::arms::franka
