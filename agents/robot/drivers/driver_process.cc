#include "agents/robot/drivers/driver_process.h"

#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "agents/robot/drivers/program.h"
#include "agents/robot/drivers/watchdog.h"
#include "arms/franka/faults.h"
#include "arms/franka/panda.h"

namespace tandem::robot {
namespace {

using driver_protocol::Order;
using driver_protocol::Report;

bool AreAlike(const arms::ArmState& a, const arms::ArmState& b) {
  const auto same = [](const Eigen::VectorXd& x, const Eigen::VectorXd& y) {
    return x.size() == y.size() && x == y;
  };
  const auto rest = [](const arms::ArmState& s) {
    return std::tie(s.moving, s.braking, s.elapsed, s.ending, s.holding, s.tool_busy, s.fault,
                    s.recovered_from, s.connecting, s.success_rate);
  };
  return same(a.q, b.q) && same(a.q_commanded, b.q_commanded) && rest(a) == rest(b);
}

}  // namespace

/// The thread that starts the program, talks to it and watches it, and what it shares with callers.
/// A caller changes `state` as its order will, and reports from before that order are passed over.
class DriverProcess::Minder {
 public:
  Minder(std::filesystem::path program, arms::franka::Settings settings, const Patience& patience,
         std::optional<OwnDriver> own)
      : own(std::move(own)),
        program_(std::move(program)),
        settings_(std::move(settings)),
        patience_(patience),
        thread_([this](const std::stop_token& stop) { Run(stop); }) {}

  // These three need `mutex` to be held.
  [[nodiscard]] bool wanted() const { return wanted_; }
  void Restart() { wanted_ = true; }
  void Post(const Order& order) {
    outbox_.push_back(Encode(order));
    ++orders_given_;
    wake_.Ring();
  }

  const std::optional<OwnDriver> own;
  std::mutex mutex;
  arms::ArmState state{.connecting = true};
  Bell changed;

 private:
  void Run(const std::stop_token& stop);
  /// Returns the fault that ends this run of the program, or nothing if it is told to stop.
  std::optional<arms::Fault> Tend(DriverProgram& program, const std::stop_token& stop);
  void Dismiss(Channel& channel) const;
  void Adopt(Report report);
  void Mourn(arms::Fault fault);

  const std::filesystem::path program_;
  const arms::franka::Settings settings_;
  const Patience patience_;
  Bell wake_;
  bool wanted_ = true;  // Whether the program runs, or is about to.
  std::vector<std::string> outbox_;
  std::uint64_t orders_given_ = 0;
  std::jthread thread_;  // Last, so that it ends first.
};

void DriverProcess::Minder::Run(const std::stop_token& stop) {
  const std::stop_callback wake_on_stop(stop, [this] { wake_.Ring(); });
  while (!stop.stop_requested()) {
    if (std::unique_lock lock(mutex); !wanted_) {
      lock.unlock();
      WaitForAny({wake_.readable()}, Patience::kForever);
      wake_.Answer();
      continue;
    }
    std::optional<arms::Fault> fault;
    try {
      DriverProgram program(program_);
      fault = Tend(program, stop);
    } catch (const std::runtime_error& error) {
      fault = arms::franka::DriverTrouble(error.what()).fault();
    }
    if (fault) Mourn(*std::move(fault));
  }
}

std::optional<arms::Fault> DriverProcess::Minder::Tend(DriverProgram& program,
                                                       const std::stop_token& stop) {
  Channel& channel = program.channel();
  channel.Send(Encode(driver_protocol::Commission{settings_, std::nullopt, own}));
  Watchdog watchdog(patience_, settings_);
  for (auto then = std::chrono::steady_clock::now(); !stop.stop_requested();) {
    wake_.Answer();
    {
      const std::lock_guard lock(mutex);
      if (watchdog.WantsBraking() && state.moving && !std::exchange(state.braking, true)) {
        Post({Order::Kind::kStop});
      }
      for (const std::string& order : std::exchange(outbox_, {})) channel.Send(order);
    }
    if (stop.stop_requested()) break;  // Its ring may have just been answered.
    WaitForAny({wake_.readable(), channel.events()}, Watchdog::kTick);
    const auto now = std::chrono::steady_clock::now();
    watchdog.Wait(now - std::exchange(then, now));

    while (const auto line = channel.Receive()) {
      auto report = driver_protocol::Decode<Report>(*line);
      watchdog.Hear(report);
      Adopt(std::move(report));
    }
    if (channel.closed()) return arms::franka::DriverTrouble(program.Kill()).fault();
    if (auto verdict = watchdog.Verdict()) return verdict;
  }
  Dismiss(channel);
  return std::nullopt;
}

void DriverProcess::Minder::Dismiss(Channel& channel) const {
  channel.HangUp();
  const auto start = std::chrono::steady_clock::now();
  while (!channel.closed() && std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                                            start) < patience_.program) {
    if (!channel.Receive()) WaitForAny({channel.events()}, Watchdog::kTick);
  }
}

void DriverProcess::Minder::Adopt(Report report) {
  const std::lock_guard lock(mutex);
  if (report.orders_taken != orders_given_) return;
  // A program that has just been started again knows less than we do.
  if (report.state.connecting && state.connecting) return;
  if (report.state.q.size() == 0) {
    report.state.q = state.q;
    report.state.q_commanded = state.q_commanded;
  }
  if (AreAlike(report.state, state)) return;
  state = std::move(report.state);
  changed.Ring();
}

void DriverProcess::Minder::Mourn(arms::Fault fault) {
  const std::lock_guard lock(mutex);
  wanted_ = false;
  outbox_.clear();
  orders_given_ = 0;
  if (state.moving) state.ending = arms::Ending::kFault;
  state.moving = state.braking = state.tool_busy = state.connecting = false;
  state.fault = std::move(fault);
  changed.Ring();
}

DriverProcess::DriverProcess(const std::filesystem::path& program,
                             const arms::franka::Settings& settings, const Patience& patience,
                             const std::optional<OwnDriver>& own) {
  if (!own) RequireDriver(program, settings);
  minder_ =
      std::make_unique<Minder>(own ? own->program : program.string(), settings, patience, own);
}

DriverProcess::~DriverProcess() = default;

arms::ArmState DriverProcess::State() {
  const std::lock_guard lock(minder_->mutex);
  return minder_->state;
}

std::optional<std::string> DriverProcess::Follow(arms::Trajectory trajectory, arms::Until until) {
  const std::lock_guard lock(minder_->mutex);
  arms::ArmState& state = minder_->state;
  if (minder_->own) {
    if (state.connecting || state.fault || state.moving) return "the arm is not ready to move";
  } else if (auto reason = arms::franka::FindReasonToRefuse(trajectory, state)) {
    return reason;
  }
  minder_->Post({Order::Kind::kFollow, std::move(trajectory), until});
  state.moving = true;
  state.elapsed = 0;
  state.ending = arms::Ending::kArrived;
  state.recovered_from.reset();
  return std::nullopt;
}

void DriverProcess::Stop() {
  const std::lock_guard lock(minder_->mutex);
  arms::ArmState& state = minder_->state;
  if (state.moving && !std::exchange(state.braking, true)) minder_->Post({Order::Kind::kStop});
}

void DriverProcess::Grip() {
  const std::lock_guard lock(minder_->mutex);
  if (!minder_->wanted()) return;
  minder_->Post({Order::Kind::kGrip});
  minder_->state.tool_busy = true;
}

void DriverProcess::Release() {
  const std::lock_guard lock(minder_->mutex);
  if (!minder_->wanted()) return;
  minder_->Post({Order::Kind::kRelease});
  minder_->state.tool_busy = true;
}

void DriverProcess::Recover() {
  const std::lock_guard lock(minder_->mutex);
  arms::ArmState& state = minder_->state;
  if (!state.fault && !state.connecting) return;
  minder_->Restart();
  minder_->Post({Order::Kind::kRecover});  // A killed program may have left a reflex.
  state.connecting = true;
}

bool DriverProcess::WaitForChange(std::chrono::milliseconds timeout) {
  WaitForAny({minder_->changed.readable()}, timeout);
  return minder_->changed.Answer();
}

}  // namespace tandem::robot
