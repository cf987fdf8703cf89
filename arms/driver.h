#pragma once

#include <optional>
#include <string>

#include <Eigen/Core>

#include "arms/trajectory.h"

namespace tandem::arms {

/// What ends a motion, if nothing stops it sooner.
enum class Until {
  kEnd,      ///< The end of its trajectory.
  kContact,  ///< The tool or its load touching something, upon which the arm brakes.
  /// The same, for a pick. A driver may run its pump meanwhile, so that a vacuum ends it too.
  kSeal,
};

/// How a motion ended.
enum class Ending {
  kArrived,  ///< At the end of its trajectory; if it felt for something, having touched nothing.
  kContact,  ///< It felt what it was feeling for, and braked.
  kStopped,  ///< `Stop` cut it short.
  kFault,    ///< The arm refuses to move until `Recover` is called.
};

/// Why an arm will not move.
struct Fault {
  std::string error;   ///< An atom for plans to match, such as `reflex`.
  std::string advice;  ///< A sentence for the operator, on what happened and what to do.

  friend bool operator==(const Fault&, const Fault&) = default;
};

/// An arm and its tool at one instant. Each posture has one angle a joint.
struct ArmState {
  Eigen::VectorXd q;            ///< As measured. Empty until a real arm has first been heard from.
  Eigen::VectorXd q_commanded;  ///< Where it is told to be. At rest, the next motion starts here.
  bool moving = false;          ///< Braking included.
  bool braking = false;         ///< Slowing along its path, and so behind its trajectory's timing.
  double elapsed = 0;           ///< Seconds into the current trajectory, or the last.
  Ending ending = Ending::kArrived;  ///< Of the last motion; of no meaning while `moving`.
  bool holding = false;              ///< Whether the tool holds something.
  bool tool_busy = false;            ///< Whether a grip or a release is still under way.
  std::optional<Fault> fault;  ///< From when it arises, in motion or not, until it is cleared.
  /// The fault that ended the last motion, if the driver has since cleared it unasked.
  std::optional<Fault> recovered_from;
  /// Whether the driver is still connecting or recovering, and so refuses motions. Once it is not,
  /// `fault` says whether it succeeded.
  bool connecting = false;
  /// The least share of recent commands that reached the arm in time, in this motion or the last.
  double success_rate = 1;
};

/// The only way to an arm, simulated or real. No call blocks: each starts something, and `State`
/// tells how it goes.
class ArmDriver {
 public:
  virtual ~ArmDriver() = default;

  /// The latest that is known. It shows at once what any earlier call has started.
  [[nodiscard]] virtual ArmState State() = 0;

  /// Starts a motion, or returns the reason for refusing it: the arm is connecting, is moving or
  /// has a fault, the trajectory starts elsewhere than `q_commanded`, or `FindBrokenLimit` objects
  /// to it. A driver may run it slower than it was timed; `elapsed` is in the trajectory's time.
  [[nodiscard]] virtual std::optional<std::string> Follow(Trajectory trajectory, Until until) = 0;

  /// Brakes along the path of the current motion, if there is one. The tool keeps its grip.
  virtual void Stop() = 0;

  /// Starts to take hold of what the tool touches. Once the tool is no longer busy, `holding` says
  /// whether it did.
  virtual void Grip() = 0;

  /// Starts to let go. The tool is busy until it has.
  virtual void Release() = 0;

  /// Starts to clear a fault, so that the arm takes motions again. It moves nothing.
  virtual void Recover() = 0;
};

}  // namespace tandem::arms
