#include "arms/franka/franka_driver.h"

#include <stdexcept>
#include <utility>

#include "arms/franka/panda.h"

namespace tandem::arms::franka {
namespace {

Settings Validated(Settings settings) {
  if (auto bad = FindBadSetting(settings)) throw std::invalid_argument(*bad);
  return settings;
}

// A motion must start at the arm's last command, which a load or a press holds it a little off.
// Further off than that, or while it is guided, the command is out of date.
const Joints& RestingCommand(const RobotState& state) {
  constexpr double kMostSag = 0.02;
  const bool stale = state.mode == Mode::kGuiding || !(state.q - state.q_d).isZero(kMostSag);
  return stale ? state.q : state.q_d;
}

}  // namespace

FrankaDriver::FrankaDriver(Library& library, Settings settings, std::function<void()> changed)
    : library_(library),
      settings_(Validated(std::move(settings))),
      changed_(std::move(changed)),
      recoveries_left_(settings_.automatic_recoveries),
      tool_(library, settings_, [this] { OnToolChange(); }),
      thread_([this] { Run(); }) {}

FrankaDriver::~FrankaDriver() {
  Stop();
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

ArmState FrankaDriver::State() {
  const std::lock_guard lock(mutex_);
  return Snapshot();
}

ArmState FrankaDriver::Snapshot() {
  ArmState state = state_;
  if (motion_) {
    const Motion::Progress& progress = motion_->progress();
    if (progress.elapsed > 0) {
      state.q = progress.q;
      state.q_commanded = progress.q_commanded;
    }
    state.moving = true;
    state.braking = motion_->braking();
    state.elapsed = progress.elapsed;
    state.success_rate = progress.success_rate;
  }
  const ToolWorker::Status tool = tool_.status();
  state.holding = tool.holding;
  state.tool_busy = tool.busy;
  state.connecting |= tool.connecting;
  if (!state.fault && tool.trouble) state.fault = tool.trouble->fault();
  return state;
}

std::optional<std::string> FrankaDriver::Follow(Trajectory trajectory, Until until) {
  const std::lock_guard lock(mutex_);
  const ArmState state = Snapshot();
  if (auto reason = FindReasonToRefuse(trajectory, state)) return reason;
  began_holding_ = state.holding;
  motion_ = std::make_unique<Motion>(std::move(trajectory), until, settings_.contact_force);
  state_.ending = Ending::kArrived;
  state_.recovered_from.reset();
  if (until != Until::kEnd) tool_.MakeWay();
  if (until == Until::kSeal) tool_.StartSeeking();
  return std::nullopt;
}

void FrankaDriver::Stop() {
  const std::lock_guard lock(mutex_);
  if (motion_) motion_->Brake(Ending::kStopped);
}

void FrankaDriver::Recover() {
  const std::lock_guard lock(mutex_);
  if (const ArmState state = Snapshot(); !state.fault && !state.connecting) return;
  request_ = Job::kRecover;
  state_.connecting = true;
  tool_.Recover();
  woken_.notify_one();
}

void FrankaDriver::OnToolChange() {
  {
    const std::lock_guard lock(mutex_);
    if (motion_) {
      const ToolWorker::Status tool = tool_.status();
      if (tool.trouble) motion_->Brake(Ending::kFault);
      if (tool.holding && settings_.tool == Tool::Kind::kSuction && !began_holding_) {
        motion_->SensePart();
      }
    }
  }
  changed_();
}

void FrankaDriver::Run() {
  for (Job job = NextJob(); job != Job::kQuit; job = NextJob()) Conclude(job, Attempt(job));
}

FrankaDriver::Job FrankaDriver::NextJob() {
  constexpr auto kNap = std::chrono::milliseconds(50);

  std::unique_lock lock(mutex_);
  for (; !robot_ && !request_ && !quitting_; ++pulse_) woken_.wait_for(lock, kNap);
  if (motion_) {
    // Fingers must have finished before the arm takes them anywhere.
    const bool must_wait = settings_.tool == Tool::Kind::kHand && tool_.status().busy;
    return must_wait && !motion_->braking() ? Job::kWatch : Job::kMove;
  }
  if (quitting_) return Job::kQuit;
  return std::exchange(request_, std::nullopt).value_or(Job::kWatch);
}

std::optional<Trouble> FrankaDriver::Attempt(Job job) {
  try {
    if (job == Job::kWatch) return TroubleOf(Read());
    if (job == Job::kMove) return Move();
    return Prepare(/*clear_reflex=*/job == Job::kRecover);
  } catch (const Error& error) {
    return Explain(error);
  }
}

std::optional<Trouble> FrankaDriver::Prepare(bool clear_reflex) {
  if (!robot_) robot_ = library_.ConnectRobot(settings_);
  RobotState state = ReadAtRest();
  if (clear_reflex && state.mode == Mode::kReflex) {
    robot_->ClearReflex();
    state = ReadAtRest(/*also_passing=*/Mode::kReflex);
  }
  if (settings_.require_realtime) {
    if (!library_.HasRealtimeKernel()) return NoRealtimeKernel();
    if (!library_.MayUseRealtimePriority()) return NoRealtimePriority();
  }
  if (auto trouble = TroubleOf(state)) return trouble;
  robot_->Configure(settings_);
  return std::nullopt;
}

std::optional<Trouble> FrankaDriver::Move() {
  Motion& motion = *motion_;
  if (motion.braking()) return std::nullopt;  // Before it began.
  robot_->Control([&](const RobotState& state) {
    ++pulse_;
    return motion.Step(state);
  });
  if (auto trouble = TroubleOf(ReadAtRest())) return trouble;
  switch (motion.mishap()) {
    case Motion::Mishap::kDisplaced: return ArmMoved();
    case Motion::Mishap::kStrayed: return LatePackets();
    case Motion::Mishap::kNone: break;
  }
  return std::nullopt;
}

// A refusal says little, and the mode that follows it says why.
Trouble FrankaDriver::Explain(const Error& error) {
  if (robot_ && (error.kind == Error::Kind::kRefused || error.kind == Error::Kind::kRealtime)) {
    try {
      return TroubleOf(ReadAtRest()).value_or(ArmTrouble(error, settings_));
    } catch (const Error& next) {
      robot_.reset();
      return ArmTrouble(next, settings_);
    }
  }
  robot_.reset();
  return ArmTrouble(error, settings_);
}

void FrankaDriver::Conclude(Job job, const std::optional<Trouble>& trouble) {
  std::unique_lock lock(mutex_);
  if (job == Job::kConnect || job == Job::kRecover) {
    EndPreparation(trouble);
  } else {
    // The first fault is the one to tell, unless there is now no link by which to clear it.
    const bool arose = trouble && (!state_.fault || !robot_);
    if (job == Job::kWatch && !arose) return;
    if (arose) state_.fault = trouble->fault();
    if (motion_) EndMotion(trouble);
  }
  lock.unlock();
  changed_();
}

void FrankaDriver::EndPreparation(const std::optional<Trouble>& trouble) {
  const bool unasked = std::exchange(recovering_unasked_, false);
  state_.connecting = request_.has_value();
  if (trouble) {
    state_.fault = trouble->fault();
    return;
  }
  if (unasked) {
    state_.recovered_from = state_.fault;
  } else if (state_.ending == Ending::kFault) {
    state_.ending = Ending::kStopped;
  }
  state_.fault.reset();
}

void FrankaDriver::EndMotion(const std::optional<Trouble>& trouble) {
  const Motion::Progress& progress = motion_->progress();
  if (!robot_ && progress.elapsed > 0) {  // The last that is known of it.
    state_.q = progress.q;
    state_.q_commanded = progress.q_commanded;
  }
  state_.elapsed = progress.elapsed;
  state_.success_rate = progress.success_rate;
  state_.ending = trouble ? Ending::kFault : motion_->ending();
  motion_.reset();
  tool_.StopSeeking();

  if (trouble && IsReflex(*trouble) && recoveries_left_ > 0 && !request_) {
    --recoveries_left_;
    request_ = Job::kRecover;
    state_.connecting = recovering_unasked_ = true;
  }
}

RobotState FrankaDriver::Read() {
  RobotState state = robot_->Read();
  ++pulse_;
  const std::lock_guard lock(mutex_);
  state_.q = state.q;
  state_.q_commanded = RestingCommand(state);
  return state;
}

// The mode lags behind the replies, and an arm that was cut short is still braking.
RobotState FrankaDriver::ReadAtRest(Mode also_passing) {
  constexpr int kMostCycles = 2000;
  const auto is_passing = [&](Mode mode) {
    return mode == Mode::kMoving || mode == Mode::kRecovering || mode == also_passing;
  };
  RobotState state = Read();
  const std::int64_t last_cycle = state.cycle + kMostCycles;
  while (is_passing(state.mode) && state.cycle < last_cycle) state = Read();
  return state;
}

}  // namespace tandem::arms::franka
