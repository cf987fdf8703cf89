#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "agents/robot/cell/setup.h"
#include "agents/robot/drivers/driver_process.h"
#include "sim/emulator/emulator.h"
#include "sim/emulator/reserved_address.h"
#include "sim/mirror.h"
#include "sim/world.h"

namespace tandem::sim {

/// A world, and the driver of each of its arms: the simulated one, the Franka driver on an emulator
/// of that arm, or the Franka driver on a real arm that is mirrored in the world.
class DrivenWorld {
 public:
  /// Waits until each driver has reached its arm, or has a fault.
  DrivenWorld(const robot::WorldSetup& setup, std::uint64_t seed);
  ~DrivenWorld();
  DrivenWorld(const DrivenWorld&) = delete;
  DrivenWorld& operator=(const DrivenWorld&) = delete;

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] arms::ArmDriver& DriverOf(std::size_t arm);
  [[nodiscard]] bool IsMirrored(std::size_t arm) const { return mirrors_.contains(arm); }

  void Step();
  /// Call it often while the world stands still, or an emulator's clients take it for dead.
  void KeepAlive();
  /// When it must next be stepped, or `kNever`.
  [[nodiscard]] Time NextWake() const;

 private:
  using Drivers = std::map<std::size_t, std::unique_ptr<robot::DriverProcess>>;  // By arm.

  static Drivers ConnectToRealArms(const robot::WorldSetup& setup);
  void StartEmulator(const robot::WorldSetup& setup);
  [[nodiscard]] bool IsAnyEmulatedDriverBusy() const;
  void AwaitEmulatedDrivers();

  Drivers real_;
  World world_;
  std::map<std::size_t, Mirror> mirrors_;
  std::deque<emulator::ReservedAddress> addresses_;
  std::optional<emulator::Emulator> emulator_;
  Drivers emulated_;
};

}  // namespace tandem::sim
