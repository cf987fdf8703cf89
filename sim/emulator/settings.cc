#include "sim/emulator/settings.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

constexpr double kAnySize = std::numeric_limits<double>::max();
constexpr double kMostJointStiffness = 14250;
constexpr double kMostCartesianStiffness = 3000;
constexpr double kMostLoad = 3;
constexpr double kUnfiltered = 1000;  // A cut-off at the rate of control.

// Whether every number in the body of a request is in a range. NaN is in none.
bool AreAllWithin(std::string_view body, double min, double max) {
  for (; !body.empty(); body.remove_prefix(sizeof(double))) {
    double value = 0;
    UnpackFields(body, value);
    if (!(min <= value && value <= max)) return false;
  }
  return true;
}

Status SuccessIf(bool valid) { return valid ? Status::kSuccess : Status::kInvalidArgument; }

// Unpacks `body` into `fields` if it is valid.
template <class... Fields>
Status SetIf(bool valid, std::string_view body, Fields&... fields) {
  if (valid) UnpackFields(body, fields...);
  return SuccessIf(valid);
}

Status SetFrame(std::string_view body, Eigen::Isometry3d& frame) {
  Eigen::Isometry3d X;
  UnpackFields(body, X);
  if (!IsRigid(X)) return Status::kInvalidArgument;
  frame = Eigen::Translation3d(X.translation()) * Eigen::Quaterniond(X.linear()).normalized();
  return Status::kSuccess;
}

Thresholds AllAt(double level) {
  const Efforts efforts{Vector7d::Constant(level), Vector6d::Constant(level)};
  return {efforts, efforts};
}

}  // namespace

Settings::Settings(const arms::Tool& tool) : accelerating(AllAt(20)), steady(AllAt(10)) {
  mounting.X_FN.translate(Eigen::Vector3d(0, 0, tool.length));
  if (tool.kind == arms::Tool::Kind::kHand) {
    mounting.X_FN.rotate(Eigen::AngleAxisd(-std::numbers::pi / 4, Eigen::Vector3d::UnitZ()));
  }
  mounting.tool = {.mass = tool.mass, .p_FC = mounting.X_FN.translation()};
}

Status Settings::Apply(const Request& request) {
  const std::string_view body = request.body;
  switch (static_cast<ArmRequest>(request.ticket.command)) {
    case ArmRequest::kSetCollisionBehavior:
      return SetIf(AreAllWithin(body, 0, kAnySize), body, accelerating.contact.joints,
                   accelerating.collision.joints, steady.contact.joints, steady.collision.joints,
                   accelerating.contact.axes, accelerating.collision.axes, steady.contact.axes,
                   steady.collision.axes);
    case ArmRequest::kSetJointImpedance:
      return SetIf(AreAllWithin(body, 0, kMostJointStiffness), body, stiffness);
    case ArmRequest::kSetCartesianImpedance:
      return SuccessIf(AreAllWithin(body, 0, kMostCartesianStiffness));
    case ArmRequest::kSetGuidingMode:
      return Status::kSuccess;  // Nobody can take hold of a simulated arm.
    case ArmRequest::kSetK: return SetFrame(body, mounting.X_EK);
    case ArmRequest::kSetEndEffector: return SetFrame(body, mounting.X_NE);
    case ArmRequest::kSetLoad:
      return SetIf(AreAllWithin(body.substr(0, sizeof(double)), 0, kMostLoad) &&
                       AreAllWithin(body, -kAnySize, kAnySize),
                   body, mounting.load.mass, mounting.load.p_FC, mounting.load.inertia);
    case ArmRequest::kSetFilters: return SuccessIf(AreAllWithin(body, kUnfiltered, kUnfiltered));
    default: return Status::kNotPossible;
  }
}

}  // namespace tandem::emulator
