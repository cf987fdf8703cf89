#include "sim/emulator/arm_protocol.h"

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

constexpr std::size_t kCommandBytes = 370;
constexpr double kRigidTolerance = 1e-4;  // People type rotations such as 0.7071.

auto AsBytes(const Errors& errors) {
  std::array<bool, Errors().size()> flags;
  for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = errors[i];
  return flags;
}

}  // namespace

bool IsRigid(const Eigen::Isometry3d& X) {
  return X.matrix().allFinite() && X.matrix().row(3) == Eigen::RowVector4d(0, 0, 0, 1) &&
         X.linear().isUnitary(kRigidTolerance) && X.linear().determinant() > 0;
}

std::string Encode(const ArmState& state) {
  const auto& [X_FN, X_NE, X_EK, tool, load] = state.mounting;
  const Target& target = state.target;
  const Eigen::Isometry3d X_FE = X_FN * X_NE;
  const Eigen::Vector2d elbow(state.q[kElbowJoint], kElbowSignOfPanda);
  const Eigen::Vector2d elbow_d(target.q[kElbowJoint], kElbowSignOfPanda);
  const Eigen::Vector2d delbow_d(target.dq[kElbowJoint], 0);
  const Eigen::Vector2d ddelbow_d(target.ddq[kElbowJoint], 0);
  const Eigen::Vector3d gravity_O(0, 0, -9.81);
  const Vector7d zeros = Vector7d::Zero();  // For commanded torques, and the torques' rates.

  // clang-format off
  return PackFields(
      state.counter, state.X_OE, target.X_OE, X_FE, X_EK, X_FN, X_NE,
      tool.mass, tool.inertia, tool.p_FC, load.mass, load.inertia, load.p_FC,
      elbow, elbow_d, state.tau, zeros, zeros,
      state.q, target.q, state.dq, target.dq, target.ddq,
      state.contact.joints, state.contact.axes, state.collision.joints, state.collision.axes,
      state.external.joints, state.F_K_O, state.external.axes,
      target.V_OE, gravity_O, elbow_d, delbow_d, ddelbow_d, target.X_OE, target.V_OE, target.A_OE,
      state.q, state.dq,  // Of the motors, which are rigidly geared here.
      state.generator, state.controller, AsBytes(state.errors), AsBytes(state.last_motion_errors),
      state.mode, state.success_rate);
  // clang-format on
}

std::optional<ArmCommand> DecodeCommand(std::string_view datagram) {
  if (datagram.size() != kCommandBytes) return std::nullopt;
  ArmCommand command;
  Eigen::Vector2d elbow;
  std::uint8_t has_elbow = 0;
  std::uint8_t finished = 0;
  UnpackFields(datagram, command.counter, command.q, command.dq, command.X_OE, command.V_OE, elbow,
               has_elbow, finished);
  if (has_elbow != 0) command.elbow = elbow;
  command.finished = finished != 0;
  return command;
}

}  // namespace tandem::emulator
