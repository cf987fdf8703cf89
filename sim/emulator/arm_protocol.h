#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <Eigen/Geometry>

#include "agents/runtime/time.h"
#include "sim/emulator/message.h"

// Version 5 of the Franka Control Interface, which libfranka 0.9 speaks. Its frames are O, the
// base; F, the flange; N, the nominal end effector; E, the end effector; and K, where forces are
// given. T is Tandem's frame for the tip of the tool.
namespace tandem::emulator {

using Vector6d = Eigen::Matrix<double, 6, 1>;  ///< Along x, y and z, then about them.
using Vector7d = Eigen::Matrix<double, 7, 1>;

inline constexpr Duration kCycle = std::chrono::milliseconds(1);
inline constexpr double kCycleSeconds = ToSeconds(kCycle);

enum class ArmRequest : std::uint8_t {
  kConnect,
  kMove,
  kStopMove,
  kGetVirtualWall,
  kSetCollisionBehavior,
  kSetJointImpedance,
  kSetCartesianImpedance,
  kSetGuidingMode,
  kSetK,
  kSetEndEffector,
  kSetLoad,
  kSetFilters,
  kRecover,
  kLoadModel,
};

inline constexpr std::array<std::size_t, 14> kArmBodyBytes = {4, 56,  0,   4,   416, 56, 48,
                                                              7, 128, 128, 104, 40,  0,  2};
inline constexpr Dialect kArmDialect = {
    .port = 1337, .version = 5, .command_bytes = 4, .status_bytes = 1, .body_bytes = kArmBodyBytes};

/// For every request but Move. Only a setter has an argument to be invalid.
enum class Status : std::uint8_t { kSuccess, kNotPossible, kInvalidArgument };

enum class MoveStatus : std::uint8_t {
  kSuccess = 0,
  kStarted = 1,
  kPreempted = 2,
  kNotPossible = 3,
  kSingularStart = 4,
  kInvalidArgument = 5,
  kReflex = 6,
  kUserStop = 7,
  kAborted = 9,
};

enum class Mode : std::uint8_t { kOther = 0, kIdle = 1, kMove = 2, kReflex = 4, kUserStopped = 5 };

/// As a state numbers them. Move has no `kIdle`, so its numbers are one less.
enum class Generator : std::uint8_t {
  kIdle,
  kJointPosition,
  kJointVelocity,
  kCartesianPose,
  kCartesianVelocity,
};

constexpr bool IsCartesian(Generator generator) { return generator >= Generator::kCartesianPose; }

enum class Controller : std::uint8_t { kJointImpedance, kCartesianImpedance, kTorque, kOther };

/// The flags that the emulator raises, by their places among the robot's. The robot calls too much
/// acceleration a "velocity discontinuity", and too much jerk an "acceleration discontinuity".
enum Error : std::uint8_t {
  kSelfCollision = 2,
  kMeasuredJointSpeed = 3,
  kMeasuredCartesianSpeed = 4,
  kJointReflex = 6,
  kCartesianReflex = 7,
  kJointStartPose = 11,
  kJointRange = 12,
  kJointSpeed = 13,
  kJointAcceleration = 14,
  kJointJerk = 15,
  kCartesianStartPose = 16,
  kCartesianSpeed = 18,
  kCartesianAcceleration = 19,
  kCartesianJerk = 20,
  kElbowSign = 21,
  kStartElbow = 22,
  kCommunication = 25,
  kSolvedJointRange = 27,  ///< These four are of the joint motion that a Cartesian one needs.
  kSolvedJointSpeed = 28,
  kSolvedJointAcceleration = 29,
  kSolvedJointJerk = 30,
  kInvalidFrame = 31,
};

using Errors = std::bitset<41>;

/// The elbow is the angle of joint 3, and the sign of joint 4.
inline constexpr int kElbowJoint = 2;
inline constexpr double kElbowSignOfPanda = -1;

/// A client's answer to one state. The generator decides which of its targets counts.
struct ArmCommand {
  std::uint64_t counter = 0;  ///< Of the state that it answers.
  Vector7d q = Vector7d::Zero();
  Vector7d dq = Vector7d::Zero();
  Eigen::Isometry3d X_OE = Eigen::Isometry3d::Identity();
  Vector6d V_OE = Vector6d::Zero();
  std::optional<Eigen::Vector2d> elbow;
  bool finished = false;
};

struct Payload {
  double mass = 0;
  Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero();
  Eigen::Vector3d p_FC = Eigen::Vector3d::Zero();  ///< Its centre of mass.
};

/// What is on the flange, as the control box has been told.
struct Mounting {
  Eigen::Isometry3d X_FN = Eigen::Isometry3d::Identity();
  Eigen::Isometry3d X_NE = Eigen::Isometry3d::Identity();
  Eigen::Isometry3d X_EK = Eigen::Isometry3d::Identity();
  Payload tool;
  Payload load;
};

/// A number for each joint, and for each axis of K.
struct Efforts {
  Vector7d joints = Vector7d::Zero();
  Vector6d axes = Vector6d::Zero();
};

/// Where the arm is told to be, with the backward differences of that.
struct Target {
  Vector7d q = Vector7d::Zero();
  Vector7d dq = Vector7d::Zero();
  Vector7d ddq = Vector7d::Zero();
  Eigen::Isometry3d X_OE = Eigen::Isometry3d::Identity();
  Vector6d V_OE = Vector6d::Zero();
  Vector6d A_OE = Vector6d::Zero();
};

struct ArmState {
  std::uint64_t counter = 0;
  Mode mode = Mode::kIdle;
  Generator generator = Generator::kIdle;
  Controller controller = Controller::kOther;
  Errors errors;
  Errors last_motion_errors;
  double success_rate = 0;

  Mounting mounting;
  Target target;
  Vector7d q;
  Vector7d dq;
  Eigen::Isometry3d X_OE;

  Vector7d tau;       ///< All that the joints bear.
  Efforts external;   ///< What the arm exerts on its surroundings.
  Vector6d F_K_O;     ///< The same wrench as in `external`, in the axes of O.
  Efforts contact;    ///< 1 where `external` is past the lower threshold.
  Efforts collision;  ///< 1 where it has passed the upper one, until recovery.
};

/// Whether a pose from the wire is a rotation and a translation, and no more.
[[nodiscard]] bool IsRigid(const Eigen::Isometry3d& X);

[[nodiscard]] std::string Encode(const ArmState& state);
/// Nothing if `datagram` has the wrong size.
[[nodiscard]] std::optional<ArmCommand> DecodeCommand(std::string_view datagram);

}  // namespace tandem::emulator
