#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/emulator/injection.h"
#include "sim/emulator/socket.h"
#include "sim/emulator/tally.h"

namespace tandem::sim {
class World;
}

namespace tandem::emulator {

class Robot;

/// An arm, by its place among the world's, and the loopback address at which it is served.
struct Station {
  std::size_t arm = 0;
  std::string address;
};

enum class Pace : std::uint8_t {
  kLockStep,     ///< Each cycle of a motion waits for its command, and for nothing else.
  kFreeRunning,  ///< Each cycle takes a millisecond on the wall clock, as a robot's does.
};

/// Serves arms of a simulated world as Pandas, to clients of libfranka 0.9.
///
/// It has no thread. Its owner calls `BeforeStep` before each step of the world, and `Serve` every
/// few milliseconds while the world stands still: libfranka gives up after a second of silence.
class Emulator {
 public:
  /// `world` must outlive it, and nothing else may move those arms.
  /// @throws std::invalid_argument for an address outside 127.0.0.0/8, or an arm that is missing,
  /// listed twice or without seven joints; std::system_error if an address is in use.
  Emulator(sim::World& world, const std::vector<Station>& stations, Pace pace = Pace::kLockStep);
  ~Emulator();

  /// Runs the four cycles that lead up to the next step, and aims the joints for it.
  void BeforeStep();
  /// Answers clients, and lets no time pass for them. It waits up to `at_most` for one to speak.
  void Serve(Duration at_most = {});

  /// This and `tally` throw std::invalid_argument for an arm that is not emulated.
  void Inject(std::size_t arm, const Injection& injection);
  [[nodiscard]] Tally tally(std::size_t arm) const;

  /// Whether an arm or a tool needs the world to go on stepping.
  [[nodiscard]] bool busy() const;
  /// When the world must next have stepped to, for an injection to begin or end; or `kNever`.
  [[nodiscard]] Time next_event() const;

 private:
  void AwaitCommands();
  void AwaitCycle();
  [[nodiscard]] Robot& RobotOf(std::size_t arm) const;

  Pace pace_;
  std::vector<std::unique_ptr<Robot>> robots_;
  Poller poller_;
  WallClock::time_point cycle_ends_;
};

}  // namespace tandem::emulator
