#include "agents/robot/drivers/driver_server.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include <fmt/core.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agents/robot/drivers/channel.h"
#include "agents/robot/drivers/protocol.h"
#include "arms/franka/realtime.h"

namespace tandem::robot {
namespace {

/// From now on a request to end makes the result readable, in place of ending the process.
Descriptor CatchRequestsToEnd() {
  sigset_t requests;
  sigemptyset(&requests);
  for (const int request : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&requests, request);
  sigprocmask(SIG_BLOCK, &requests, nullptr);
  return {signalfd(-1, &requests, SFD_NONBLOCK | SFD_CLOEXEC), "cannot watch signals"};
}

class DriverServer {
 public:
  DriverServer(Channel& channel, arms::franka::Library& library,
               const arms::franka::Settings& settings)
      : channel_(channel), driver_(library, settings, [this] { changed_.Ring(); }) {}

  void Run() {
    while (TakeOrders() && !WasAskedToEnd()) {
      WaitForAny({channel_.events(), signals_.readable(), changed_.readable()},
                 Report().moving ? kPeriodInMotion : kPeriodAtRest);
    }
    // Braking takes under a second. If a thread is caught in the library, nothing else ends it.
    alarm(kSecondsToLeave);
    driver_.Stop();
    while (Report().moving) WaitForAny({changed_.readable()}, kPeriodInMotion);
  }

 private:
  static constexpr std::chrono::milliseconds kPeriodInMotion{5};
  static constexpr std::chrono::milliseconds kPeriodAtRest{25};
  static constexpr unsigned kSecondsToLeave = 5;

  /// Returns whether more may come.
  bool TakeOrders() {
    while (const auto line = channel_.Receive()) {
      Carry(driver_protocol::Decode<driver_protocol::Order>(*line));
      ++orders_taken_;
    }
    return !channel_.closed();
  }

  void Carry(const driver_protocol::Order& order) {
    using Kind = driver_protocol::Order::Kind;
    switch (order.kind) {
      case Kind::kFollow:
        refused_ = driver_.Follow(order.trajectory.value(), order.until).has_value();
        break;
      case Kind::kStop: driver_.Stop(); break;
      case Kind::kGrip: driver_.Grip(); break;
      case Kind::kRelease: driver_.Release(); break;
      case Kind::kRecover: driver_.Recover(); break;
    }
  }

  bool WasAskedToEnd() {
    signalfd_siginfo request{};
    return read(signals_.number(), &request, sizeof request) > 0;
  }

  arms::ArmState Report() {
    changed_.Answer();
    arms::ArmState state = driver_.State();
    if (refused_) {
      state.ending = state.fault ? arms::Ending::kFault : arms::Ending::kStopped;
      state.elapsed = 0;
    }
    if (!channel_.congested()) {
      channel_.Send(Encode(driver_protocol::Report{orders_taken_, state, driver_.pulse()}));
    }
    return state;
  }

  Channel& channel_;
  const Descriptor signals_ =
      CatchRequestsToEnd();  // Before the driver's threads, which inherit it.
  Bell changed_;
  std::uint64_t orders_taken_ = 0;
  // The parent accepted the last motion, but things changed on its way here. It has not arrived.
  bool refused_ = false;
  arms::franka::FrankaDriver driver_;
};

void ServeOver(Channel& channel, arms::franka::Library& library) {
  std::optional<std::string> line;
  while (!(line = channel.Receive())) {
    if (channel.closed()) return;
    WaitForAny({channel.events()}, std::chrono::milliseconds::max());
  }
  const auto [settings, check] = driver_protocol::Decode<driver_protocol::Commission>(*line);
  if (!settings.require_realtime) arms::franka::GiveUpRealtimePriority();
  if (check) return channel.Send(driver_protocol::Encode(Check(*check, library, settings)));
  DriverServer(channel, library, settings).Run();
}

}  // namespace

int ServeDriver(arms::franka::Library& library) {
  try {
    if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
      throw std::runtime_error("this program is for `tandem` to start");
    }
    // A copy, so that the parent sees the socket close only when this process has gone.
    Channel channel({dup(STDIN_FILENO), "cannot read the standard input"});
    ServeOver(channel, library);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    fmt::print(stderr, "tandem-franka: {}\n", error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace tandem::robot
