#include "sim/emulator/control_box.h"

#include <stdexcept>

#include <fmt/core.h>

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

constexpr int kFatalLosses = 20;
constexpr std::size_t kVirtualWallBytes = 153;  // A refusal has the size of an answer.
constexpr double kLeastAcceleration = 0.01;     // Below this, the arm's speed counts as steady.
constexpr double kMostTipSpeed = 2;
constexpr double kMeasuredSpeedSlack = 1.05;
constexpr double kLeastGrowth = 1;  // In N or N m: more than a steady contact wavers by.

arms::Kinematics AtOrigin(const arms::Kinematics& arm) {
  if (arm.dof() != Vector7d::SizeAtCompileTime) {
    throw std::invalid_argument(fmt::format("the emulator needs an arm of 7 joints, but {} has {}",
                                            arm.model().name, arm.dof()));
  }
  return {arm.model(), Eigen::Isometry3d::Identity(), arm.tool()};
}

Eigen::Isometry3d EndEffectorOnTip(const arms::Tool& tool, const Mounting& mounting) {
  return Eigen::Translation3d(0, 0, -tool.length) * mounting.X_FN * mounting.X_NE;
}

// 1 where an effort is past its limit, and 0 elsewhere.
Efforts Passing(const Efforts& efforts, const Efforts& limits) {
  return {(efforts.joints.array().abs() > limits.joints.array()).cast<double>(),
          (efforts.axes.array().abs() > limits.axes.array()).cast<double>()};
}

}  // namespace

ControlBox::ControlBox(const arms::Kinematics& arm, const Eigen::VectorXd& q)
    : arm_(AtOrigin(arm)),
      settings_(arm.tool()),
      setpoint_(arm_, EndEffectorOnTip(arm.tool(), settings_.mounting), q),
      reading_{.q = q} {}

void ControlBox::Handle(const Request& request) {
  if (braking_) return waiting_.push_back(request);
  const Ticket& ticket = request.ticket;
  switch (static_cast<ArmRequest>(ticket.command)) {
    case ArmRequest::kMove: return replies_.push_back({ticket, Start(request)});
    case ArmRequest::kStopMove: return Stop(request);
    case ArmRequest::kRecover: return replies_.push_back({ticket, Recover()});
    case ArmRequest::kGetVirtualWall:
      return replies_.push_back(
          {ticket, Status::kInvalidArgument, std::string(kVirtualWallBytes, '\0')});
    case ArmRequest::kLoadModel: return replies_.push_back({ticket, Status::kNotPossible});
    default: return replies_.push_back({ticket, Set(request)});
  }
}

MoveStatus ControlBox::Start(const Request& move) {
  if (mode() != Mode::kIdle) return MoveStatus::kNotPossible;
  std::uint32_t controller = 0;
  std::uint32_t generator_less_one = 0;
  UnpackFields(move.body, controller, generator_less_one);
  if (controller >= static_cast<std::uint32_t>(Controller::kTorque) ||
      generator_less_one >= static_cast<std::uint32_t>(Generator::kCartesianVelocity)) {
    return MoveStatus::kInvalidArgument;
  }
  const auto generator = static_cast<Generator>(generator_less_one + 1);
  if (IsCartesian(generator) && setpoint_.IsSingular()) return MoveStatus::kSingularStart;

  motion_ = {move.ticket, generator, static_cast<Controller>(controller), counter_, external_};
  last_motion_errors_.reset();
  ++tally_.motions;
  return MoveStatus::kStarted;
}

void ControlBox::Stop(const Request& stop) {
  if (commander() == stop.ticket.client) {
    braking_ = true;
    waiting_.push_back(stop);
  } else {
    replies_.emplace_back(stop.ticket, motion_ ? Status::kNotPossible : Status::kSuccess);
  }
}

Status ControlBox::Recover() {
  if (mode() != Mode::kIdle && mode() != Mode::kReflex) return Status::kNotPossible;
  in_reflex_ = false;
  collision_ = {};
  return Status::kSuccess;
}

Status ControlBox::Set(const Request& setter) {
  if (motion_ || in_reflex_) return Status::kNotPossible;
  const Status status = settings_.Apply(setter);
  RestAt(target().q);  // The end effector may have moved on the flange.
  return status;
}

void ControlBox::Receive(const ArmCommand& command) {
  if (!motion_ || command.counter <= motion_->counter_before) return;
  motion_->answered = true;
  if (command.counter == counter_) motion_->command = command;
}

void ControlBox::Tick() {
  if (braking_) {
    Brake();
  } else if (is_following()) {
    Follow();
  }
  ++counter_;
}

void ControlBox::Follow() {
  Motion& motion = *motion_;
  std::optional<ArmCommand> command = std::exchange(motion.command, std::nullopt);
  if (commands_to_delay_ > 0) {
    --commands_to_delay_;
    command.reset();
  }
  motion.recent_losses <<= 1;
  motion.recent_losses[0] = !command;
  motion.losses_in_a_row = command ? 0 : motion.losses_in_a_row + 1;

  const Vector7d q_before = target().q;
  Errors errors;
  if (command) {
    if (!std::exchange(motion.under_way, true)) {
      errors = setpoint_.CheckStart(motion.generator, *command);
    }
    errors |= setpoint_.Follow(motion.generator, *command);
    if (errors.none() && command->finished) errors = setpoint_.Finish(motion.generator);
  } else {
    ++tally_.lost_packets;
    errors = setpoint_.Coast(motion.generator);
    errors[kCommunication] = motion.losses_in_a_row == kFatalLosses;
  }

  if (errors.any()) {
    Trip(errors);
    // The arm cannot stand still for a cycle whose step was refused.
    if (target().q == q_before) setpoint_.Brake();
  } else if (command && command->finished) {
    End(MoveStatus::kSuccess);
  }
}

void ControlBox::Brake() {
  setpoint_.Brake();
  if (!target().dq.isZero(0)) return;
  braking_ = false;
  errors_.reset();
  if (collision_.joints.any() || collision_.axes.any()) {
    RestAt(target().q + lag_);  // It gives way to what it ran into.
    lag_.setZero();
  }
  if (motion_) End(MoveStatus::kPreempted);
  for (const Request& request : std::exchange(waiting_, {})) Handle(request);
}

void ControlBox::Trip(const Errors& errors) {
  if (!std::exchange(in_reflex_, true)) ++tally_.reflexes;
  errors_ = last_motion_errors_ = errors;
  braking_ = true;
  Abort(MoveStatus::kReflex);
}

void ControlBox::SetUserStop(bool pressed) {
  user_stop_ = pressed;
  if (pressed) Abort(MoveStatus::kUserStop);
}

void ControlBox::SetBrakes(bool closed) {
  brakes_closed_ = closed;
  if (closed) Abort(MoveStatus::kAborted);
}

void ControlBox::Abort(MoveStatus why) {
  if (!motion_) return;
  braking_ = true;
  End(why);
}

void ControlBox::End(MoveStatus why) {
  replies_.emplace_back(motion_->ticket, why);
  if (motion_->answered) commands_to_delay_ = 0;
  motion_.reset();
}

void ControlBox::RestAt(const Vector7d& q) {
  setpoint_ = Setpoint(arm_, EndEffectorOnTip(arm_.tool(), settings_.mounting), q);
}

void ControlBox::Sense(const Reading& reading, double seconds) {
  const Vector7d lag = reading.q - target().q;
  lag_rate_ = (lag - lag_) / seconds;
  lag_ = lag;

  // X_OK is a macro of unistd.h.
  const Eigen::Isometry3d X_O_K = setpoint_.X_OE(reading.q) * settings_.mounting.X_EK;
  const Eigen::Vector3d force_O = reading.F_O.head<3>();
  F_K_O_ << force_O, reading.F_O.tail<3>() - X_O_K.translation().cross(force_O);
  external_.joints = reading.tau_external;
  external_.axes << X_O_K.linear().transpose() * force_O,
      X_O_K.linear().transpose() * F_K_O_.tail<3>();

  const Reading before = std::exchange(reading_, reading);
  if (!motion_) return;
  Errors errors = FindCollision();
  errors[kSelfCollision] = reading.touches_itself && !before.touches_itself;
  errors[kMeasuredCartesianSpeed] = target().V_OE.head<3>().norm() > kMostTipSpeed;
  for (int i = 0; i < arm_.dof(); ++i) {
    const double most_travel = arm_.model().joints[i].limits.speed * kMeasuredSpeedSlack * seconds;
    if (std::abs(reading.q[i] - before.q[i]) > most_travel) errors.set(kMeasuredJointSpeed);
  }
  if (errors.any()) Trip(errors);
}

// A force that was there when the motion began must grow to count, or the arm could never back off.
Errors ControlBox::FindCollision() {
  const Efforts& upper = thresholds().collision;
  const Efforts& start = motion_->external_at_start;
  collision_ =
      Passing(external_, {upper.joints.array().max(start.joints.array().abs() + kLeastGrowth),
                          upper.axes.array().max(start.axes.array().abs() + kLeastGrowth)});
  return Errors()
      .set(kJointReflex, collision_.joints.any())
      .set(kCartesianReflex, collision_.axes.any());
}

const Thresholds& ControlBox::thresholds() const {
  return target().ddq.isZero(kLeastAcceleration) ? settings_.steady : settings_.accelerating;
}

Mode ControlBox::mode() const {
  if (brakes_closed_) return Mode::kOther;
  if (user_stop_) return Mode::kUserStopped;
  if (in_reflex_) return Mode::kReflex;
  return busy() ? Mode::kMove : Mode::kIdle;
}

std::optional<int> ControlBox::commander() const {
  return motion_ ? std::optional(motion_->ticket.client) : std::nullopt;
}

bool ControlBox::wants_command() const {
  return motion_ && !braking_ && !motion_->command && !is_delaying();
}

ArmState ControlBox::State() const {
  ArmState state{.counter = counter_,
                 .mode = mode(),
                 .errors = errors_,
                 .last_motion_errors = last_motion_errors_,
                 .mounting = settings_.mounting,
                 .target = target(),
                 .q = target().q + lag_,
                 .dq = target().dq + lag_rate_,
                 .X_OE = setpoint_.X_OE(target().q + lag_),
                 .tau = reading_.tau_gravity + reading_.tau_external,
                 .external = external_,
                 .F_K_O = F_K_O_,
                 .contact = Passing(external_, thresholds().contact),
                 .collision = collision_};
  if (motion_) {
    const auto& losses = motion_->recent_losses;
    state.generator = motion_->generator;
    state.controller = motion_->controller;
    state.success_rate = 1 - static_cast<double>(losses.count()) / losses.size();
  }
  return state;
}

}  // namespace tandem::emulator
