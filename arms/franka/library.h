#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include <Eigen/Core>

#include "arms/franka/settings.h"

// All that the driver asks of libfranka, so that it can be built and tested without it. Units are
// SI. Every call blocks, any may throw `Error`, and some never return if the other end goes quiet.
namespace tandem::arms::franka {

inline constexpr int kJoints = 7;
inline constexpr double kCycle = 0.001;  ///< The time from one of the arm's states to the next.
inline constexpr int kProtocol = 5;      ///< The Panda's last, which libfranka 0.9 speaks.

using Joints = Eigen::Array<double, kJoints, 1>;

class Error : public std::runtime_error {
 public:
  enum class Kind {
    kLink,      ///< There is no TCP connection, or it carried nonsense.
    kSilence,   ///< There is one, but no state came over UDP.
    kVersion,   ///< The other end speaks `protocol`.
    kRealtime,  ///< The kernel or the thread's priority is not real-time.
    kRefused,   ///< A command was rejected or cut short. The link still works.
  };

  Error(Kind kind, const std::string& what, int protocol = 0)
      : std::runtime_error(what), kind(kind), protocol(protocol) {}

  Kind kind;
  int protocol;
};

enum class Mode { kBrakesClosed, kIdle, kMoving, kGuiding, kReflex, kUserStopped, kRecovering };

struct RobotState {
  std::int64_t cycle = 0;  ///< The arm's own clock. It skips the states that were missed.
  Mode mode = Mode::kIdle;
  Joints q = Joints::Zero();  ///< As measured.
  /// The last command that the arm took, or made up for want of one, and its backward differences.
  Joints q_d = Joints::Zero();
  Joints dq_d = Joints::Zero();
  Joints ddq_d = Joints::Zero();
  Eigen::Vector3d force_B = Eigen::Vector3d::Zero();  ///< On the tool, in the base's axes.
  double success_rate = 0;                            ///< Of the last 100 commands.
  std::string reflex_causes;  ///< The names of the error flags. Empty outside `Mode::kReflex`.
};

struct Command {
  Joints q;
  bool last = false;
};

class Robot {
 public:
  using Controller = std::function<Command(const RobotState&)>;

  virtual ~Robot() = default;

  /// Waits for a state that has not been read yet, and gives the newest.
  virtual RobotState Read() = 0;
  /// Sets the payload, the collision thresholds and the joints' stiffness. The arm must be idle.
  virtual void Configure(const Settings& settings) = 0;
  /// Answers each state with a command, unfiltered, up to the one that is `last`.
  virtual void Control(const Controller& controller) = 0;
  virtual void ClearReflex() = 0;
};

class Pump {
 public:
  struct State {
    bool part_present = false;
    bool broken = false;
  };

  virtual ~Pump() = default;

  /// Waits for the next state.
  virtual State Read() = 0;
  /// Returns whether it reached `vacuum` in time.
  virtual bool Suck(double vacuum, std::chrono::milliseconds timeout) = 0;
  virtual void DropOff(std::chrono::milliseconds timeout) = 0;
  virtual void Stop() = 0;
};

class Hand {
 public:
  struct State {
    double width = 0;
    double max_width = 0;  ///< Zero until it has been homed.
    bool grasping = false;
  };

  virtual ~Hand() = default;

  /// Waits for the next state.
  virtual State Read() = 0;
  /// Closes the fingers on whatever is between them, which may be nothing.
  virtual void Grasp(double speed, double force) = 0;
  virtual void Move(double width, double speed) = 0;
};

/// Two threads may call at once. What it returns belongs to one thread.
class Library {
 public:
  virtual ~Library() = default;

  virtual std::unique_ptr<Robot> ConnectRobot(const Settings& settings) = 0;
  virtual std::unique_ptr<Pump> ConnectPump(const Settings& settings) = 0;
  virtual std::unique_ptr<Hand> ConnectHand(const Settings& settings) = 0;

  [[nodiscard]] virtual bool HasRealtimeKernel() = 0;
  [[nodiscard]] virtual bool MayUseRealtimePriority() = 0;
};

}  // namespace tandem::arms::franka
