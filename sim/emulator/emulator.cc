#include "sim/emulator/emulator.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "sim/emulator/robot.h"

namespace tandem::emulator {
namespace {

// A free-running emulator that was held up does not catch up at its clients' expense.
constexpr Duration kShortestCycle = kCycle * 3 / 4;
// How long a cycle in lock-step waits, before its client counts as lost.
constexpr Duration kPatience = std::chrono::seconds(20);

}  // namespace

Emulator::Emulator(sim::World& world, const std::vector<Station>& stations, Pace pace)
    : pace_(pace) {
  std::set<std::size_t> served;
  for (const Station& station : stations) {
    if (station.arm >= world.arms().size()) {
      throw std::invalid_argument(fmt::format("the world has no arm number {}", station.arm));
    }
    if (!served.insert(station.arm).second) {
      throw std::invalid_argument(
          fmt::format("{} is given two addresses", world.arms()[station.arm].name()));
    }
    robots_.push_back(std::make_unique<Robot>(world, station, pace));
  }
}

Emulator::~Emulator() = default;

// Every state goes out before any command is awaited, so that the clients work side by side.
void Emulator::BeforeStep() {
  Serve();
  for (int cycle = 0; cycle < sim::kStep / kCycle; ++cycle) {
    if (pace_ == Pace::kLockStep) {
      AwaitCommands();
    } else {
      AwaitCycle();
    }
    for (const auto& robot : robots_) robot->Tick();
    cycle_ends_ = std::max(cycle_ends_ + kCycle, WallClock::now() + kShortestCycle);
  }
  for (const auto& robot : robots_) robot->Actuate();
}

void Emulator::Serve(Duration at_most) {
  poller_.Clear();
  for (const auto& robot : robots_) {
    robot->Observe();
    robot->Watch(poller_);
    at_most = std::min(at_most, robot->serving_period());
  }
  poller_.Wait(at_most);
  for (const auto& robot : robots_) robot->Serve(poller_);
}

void Emulator::AwaitCommands() {
  const auto waits = [](const auto& robot) { return robot->box().wants_command(); };
  // Patience is counted in short waits, so that it is not used up by being suspended.
  for (Duration waited{}; std::ranges::any_of(robots_, waits);) {
    const WallClock::time_point start = WallClock::now();
    Serve(kPatience - waited);
    waited += std::min<Duration>(WallClock::now() - start, std::chrono::seconds(1));
    if (waited < kPatience) continue;
    for (const auto& robot : robots_) {
      if (waits(robot)) robot->GiveUpOnClient();
    }
  }
}

void Emulator::AwaitCycle() {
  while (WallClock::now() < cycle_ends_) Serve(cycle_ends_ - WallClock::now());
  Serve();
}

void Emulator::Inject(std::size_t arm, const Injection& injection) {
  RobotOf(arm).Inject(injection);
}

Tally Emulator::tally(std::size_t arm) const { return RobotOf(arm).box().tally(); }

bool Emulator::busy() const { return std::ranges::any_of(robots_, &Robot::busy); }

Time Emulator::next_event() const {
  Time next = kNever;
  for (const auto& robot : robots_) next = std::min(next, robot->next_event());
  return next;
}

Robot& Emulator::RobotOf(std::size_t arm) const {
  const auto found = std::ranges::find(robots_, arm, &Robot::arm);
  if (found == robots_.end()) {
    throw std::invalid_argument(fmt::format("arm number {} is not emulated", arm));
  }
  return **found;
}

}  // namespace tandem::emulator
