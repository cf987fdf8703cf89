#include "sim/driven_world.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"

namespace tandem::sim {
namespace {

using namespace std::chrono_literals;

// Longer than libfranka takes to give a silent arm up.
constexpr auto kLongestReaction = 10s;

std::size_t NumberOf(const robot::Drive& drive, const robot::Cell& cell) {
  return FindNamed(cell.arms, drive.arm) - cell.arms.data();
}

// Each twin starts where its real arm stands, and nothing is fed where the pieces are real.
template <class Drivers>
robot::Cell AsFound(robot::Cell cell, const Drivers& real) {
  for (const auto& [arm, driver] : real) {
    const Eigen::VectorXd q = driver->State().q;
    if (q.size() == cell.arms[arm].q_park.size()) cell.arms[arm].q_park = q;
  }
  for (robot::Place& place : cell.places) {
    if (IsReal(place, cell)) place.feeder.reset();
  }
  return cell;
}

int SupplyOf(const robot::WorldSetup& setup) {
  return robot::HasSimulatedFeeder(setup.cell) ? setup.pieces : 0;
}

}  // namespace

DrivenWorld::DrivenWorld(const robot::WorldSetup& setup, std::uint64_t seed)
    : real_(ConnectToRealArms(setup)), world_(AsFound(setup.cell, real_), SupplyOf(setup), seed) {
  for (const robot::Drive& drive : setup.drives) {
    if (drive.emulated) continue;
    const std::size_t arm = NumberOf(drive, setup.cell);
    mirrors_.try_emplace(arm, *real_.at(arm), world_.arms()[arm], drive.virtual_pieces);
  }
  if (std::ranges::any_of(setup.drives, &robot::Drive::emulated)) StartEmulator(setup);
}

// A driver that ends waits for its arm to brake, which an emulator does only while it is stepped.
DrivenWorld::~DrivenWorld() {
  for (const auto& [arm, driver] : emulated_) driver->Stop();
  for (const Time end = world_.time() + 2s; IsAnyEmulatedDriverBusy() && world_.time() < end;) {
    Step();
  }
}

DrivenWorld::Drivers DrivenWorld::ConnectToRealArms(const robot::WorldSetup& setup) {
  Drivers drivers;
  for (const robot::Drive& drive : setup.drives) {
    if (drive.emulated) continue;
    arms::franka::Settings settings = drive.franka;
    if (drive.virtual_pieces) settings.tool = arms::Tool::Kind::kNone;
    drivers[NumberOf(drive, setup.cell)] = std::make_unique<robot::DriverProcess>(
        setup.driver_program, settings, robot::Patience(), drive.own);
  }
  for (const auto& [arm, driver] : drivers) {
    while (driver->State().connecting) driver->WaitForChange(100ms);
  }
  return drivers;
}

void DrivenWorld::StartEmulator(const robot::WorldSetup& setup) {
  std::vector<emulator::Station> stations;
  std::vector<const robot::Drive*> drives;
  for (const robot::Drive& drive : setup.drives) {
    if (!drive.emulated) continue;
    stations.push_back({NumberOf(drive, setup.cell), addresses_.emplace_back().text()});
    drives.push_back(&drive);
  }
  emulator_.emplace(world_, stations);
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const auto& [arm, address] = stations[i];
    for (const std::string& fault : drives[i]->faults) {
      emulator_->Inject(arm, emulator::ParseInjection(fault));
    }
    arms::franka::Settings settings = drives[i]->franka;
    settings.address = address;
    emulated_[arm] = std::make_unique<robot::DriverProcess>(setup.driver_program, settings,
                                                            robot::Patience::ForLockStep());
  }
  AwaitEmulatedDrivers();
}

arms::ArmDriver& DrivenWorld::DriverOf(std::size_t arm) {
  if (mirrors_.contains(arm)) return mirrors_.at(arm);
  if (emulated_.contains(arm)) return *emulated_.at(arm);
  return world_.arms().at(arm);
}

void DrivenWorld::Step() {
  for (auto& [arm, mirror] : mirrors_) mirror.BeforeStep();
  if (emulator_) {
    AwaitEmulatedDrivers();
    emulator_->BeforeStep();
  }
  world_.Step();
}

void DrivenWorld::KeepAlive() {
  if (emulator_) emulator_->Serve();
}

bool DrivenWorld::IsAnyEmulatedDriverBusy() const {
  return std::ranges::any_of(emulated_, [](const auto& entry) {
    const arms::ArmState state = entry.second->State();
    return state.moving || state.tool_busy || state.connecting;
  });
}

// A driver takes wall time to begin and to end a motion, which must not pass as simulated time.
void DrivenWorld::AwaitEmulatedDrivers() {
  const auto deadline = std::chrono::steady_clock::now() + kLongestReaction;
  while (!emulator_->busy() && IsAnyEmulatedDriverBusy() &&
         std::chrono::steady_clock::now() < deadline) {
    emulator_->Serve(1ms);
  }
}

Time DrivenWorld::NextWake() const {
  const bool is_active = world_.IsActive() || !mirrors_.empty() || IsAnyEmulatedDriverBusy() ||
                         (emulator_ && emulator_->busy());
  if (is_active) return world_.time() + kStep;
  return emulator_ ? emulator_->next_event() : kNever;
}

}  // namespace tandem::sim
