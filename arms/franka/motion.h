#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "arms/driver.h"
#include "arms/franka/latest.h"
#include "arms/franka/limiter.h"
#include "arms/franka/reference.h"
#include "arms/kinematics.h"

namespace tandem::arms::franka {

/// The control loop of one motion, from rest to rest.
class Motion {
 public:
  struct Progress {
    Joints q;
    Joints q_commanded;
    double elapsed = 0;
    double success_rate = 1;  ///< The least so far.
  };

  /// Why the loop itself gave up.
  enum class Mishap {
    kNone,
    kDisplaced,  ///< The arm was not at the start.
    kStrayed,    ///< So few commands arrived that it could not be kept on its path.
  };

  /// `trajectory` must be within a Panda's limits.
  Motion(Trajectory trajectory, Until until, double contact_force);

  /// Answers one state. It neither allocates, locks nor makes a system call.
  [[nodiscard]] Command Step(const RobotState& state) noexcept;
  /// For the thread that calls `Step`.
  [[nodiscard]] Mishap mishap() const { return mishap_; }

  // The rest is for one other thread at a time.

  /// The first reason is the one that counts.
  void Brake(Ending why) noexcept;
  /// Says that the pump has just caught a part, which during a press is as good as a force.
  void SensePart() noexcept { part_sensed_ = true; }
  [[nodiscard]] bool braking() const { return ending_ != Ending::kArrived; }
  [[nodiscard]] Ending ending() const { return ending_; }
  [[nodiscard]] const Progress& progress() { return progress_.Read(); }

 private:
  [[nodiscard]] Command Start(const RobotState& state) noexcept;
  [[nodiscard]] Command Continue(const RobotState& state) noexcept;
  [[nodiscard]] bool FeelsContact(const RobotState& state) noexcept;
  void GiveUp(Mishap mishap) noexcept;

  const Until until_;
  const double contact_force_;
  const Kinematics& panda_;
  Reference reference_;
  Limiter limiter_;
  Jacobian jacobian_{6, kJoints};
  std::optional<std::int64_t> first_cycle_;
  std::int64_t cycle_ = 0;  // That the reference has reached.
  int cycles_of_settling_ = 0;
  std::optional<Eigen::Vector3d> force_before_;  // As the press began, in B.
  double success_rate_ = 1;
  Mishap mishap_ = Mishap::kNone;

  std::atomic<Ending> ending_ = Ending::kArrived;
  std::atomic<bool> part_sensed_ = false;
  Latest<Progress> progress_;
};

}  // namespace tandem::arms::franka
