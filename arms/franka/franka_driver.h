#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "arms/driver.h"
#include "arms/franka/faults.h"
#include "arms/franka/motion.h"
#include "arms/franka/tool_worker.h"

namespace tandem::arms::franka {

/// Drives a Panda and its tool. One thread owns the arm: it reads every state, and runs the control
/// loop. Another owns the tool. Any thread may call, and a call shows in `State` at once.
///
/// Either thread can be caught for ever in the library, so run this in a process that can be
/// killed.
class FrankaDriver final : public ArmDriver {
 public:
  /// A count for each thread, which rises many times a second unless that thread is caught.
  struct Pulse {
    std::uint64_t arm = 0;
    std::uint64_t tool = 0;
  };

  /// Starts to connect, which moves nothing. `library` must outlive it. The driver's threads call
  /// `changed` when a motion, a grip or a recovery ends, a fault arises, or a piece is lost.
  /// @throws std::invalid_argument if `FindBadSetting` objects.
  FrankaDriver(Library& library, Settings settings, std::function<void()> changed = [] {});
  /// Brakes, and waits until the arm is at rest. The tool keeps its grip.
  ~FrankaDriver() override;

  [[nodiscard]] ArmState State() override;
  [[nodiscard]] std::optional<std::string> Follow(Trajectory trajectory, Until until) override;
  void Stop() override;
  void Grip() override { tool_.Grip(); }
  void Release() override { tool_.Release(); }
  void Recover() override;

  [[nodiscard]] Pulse pulse() const { return {pulse_, tool_.status().pulse}; }

 private:
  enum class Job { kWatch, kMove, kConnect, kRecover, kQuit };

  // On the arm's thread.
  void Run();
  [[nodiscard]] Job NextJob();
  [[nodiscard]] std::optional<Trouble> Attempt(Job job);
  [[nodiscard]] std::optional<Trouble> Prepare(bool clear_reflex);
  [[nodiscard]] std::optional<Trouble> Move();
  [[nodiscard]] Trouble Explain(const Error& error);
  void Conclude(Job job, const std::optional<Trouble>& trouble);
  RobotState Read();
  RobotState ReadAtRest(Mode also_passing = Mode::kMoving);

  // With the lock held.
  [[nodiscard]] ArmState Snapshot();
  void EndPreparation(const std::optional<Trouble>& trouble);
  void EndMotion(const std::optional<Trouble>& trouble);

  void OnToolChange();

  Library& library_;
  const Settings settings_;
  const std::function<void()> changed_;
  std::unique_ptr<Robot> robot_;  // The arm's thread's alone.
  std::atomic<std::uint64_t> pulse_ = 0;

  std::mutex mutex_;
  std::condition_variable woken_;
  ArmState state_{.connecting = true};  // Of the arm alone, and as it was before `motion_` began.
  std::unique_ptr<Motion> motion_;      // Only the arm's thread resets it.
  std::optional<Job> request_ = Job::kConnect;
  int recoveries_left_;
  bool recovering_unasked_ = false;
  bool began_holding_ = false;  // Of `motion_`.
  bool quitting_ = false;

  ToolWorker tool_;
  std::thread thread_;
};

}  // namespace tandem::arms::franka
