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

struct Served {
  std::shared_ptr<arms::ArmDriver> driver;
  std::function<arms::franka::FrankaDriver::Pulse()> pulse;
};

class DriverServer {
 public:
  /// @param make Is given what the driver may call when its state has changed.
  DriverServer(Channel& channel, const std::function<Served(std::function<void()>)>& make)
      : channel_(channel), served_(make([this] { changed_.Ring(); })) {}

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
      channel_.Send(Encode(driver_protocol::Report{orders_taken_, state, served_.pulse()}));
    }
    return state;
  }

  Channel& channel_;
  // Before the driver's threads, which inherit it.
  const Descriptor signals_ = CatchRequestsToEnd();
  Bell changed_;
  std::uint64_t orders_taken_ = 0;
  // The parent accepted the last motion, but things changed on its way here. It has not arrived.
  bool refused_ = false;
  Served served_;
  arms::ArmDriver& driver_ = *served_.driver;
};

using Job = std::function<void(Channel&, const driver_protocol::Commission&)>;

int Serve(const char* program, const Job& job) {
  try {
    if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
      throw std::runtime_error("this program is for `tandem` to start");
    }
    // A copy, so that the parent sees the socket close only when this process has gone.
    Channel channel({dup(STDIN_FILENO), "cannot read the standard input"});
    std::optional<std::string> line;
    while (!(line = channel.Receive())) {
      if (channel.closed()) return EXIT_SUCCESS;
      WaitForAny({channel.events()}, std::chrono::milliseconds::max());
    }
    job(channel, driver_protocol::Decode<driver_protocol::Commission>(*line));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace

int ServeDriver(arms::franka::Library& library) {
  return Serve("tandem-franka", [&](Channel& channel, const driver_protocol::Commission& asked) {
    const arms::franka::Settings& settings = asked.settings;
    if (!settings.require_realtime) arms::franka::GiveUpRealtimePriority();
    if (asked.check) {
      return channel.Send(driver_protocol::Encode(Check(*asked.check, library, settings)));
    }
    DriverServer(channel, [&](std::function<void()> changed) -> Served {
      const auto driver =
          std::make_shared<arms::franka::FrankaDriver>(library, settings, std::move(changed));
      return {driver, [driver] { return driver->pulse(); }};
    }).Run();
  });
}

// Such a driver is taken to be alive for as long as its calls return.
int ServeOwnDriver(const LoadDriver& load) {
  return Serve("tandem-driver", [&](Channel& channel, const driver_protocol::Commission& asked) {
    DriverServer(channel, [&](const std::function<void()>& /*changed*/) -> Served {
      return {load(asked.own.value(), asked.settings.address),
              [beats = std::uint64_t{0}]() mutable {
                ++beats;
                return arms::franka::FrankaDriver::Pulse{beats, beats};
              }};
    }).Run();
  });
}

}  // namespace tandem::robot
