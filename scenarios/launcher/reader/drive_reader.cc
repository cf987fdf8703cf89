#include "scenarios/launcher/reader/drive_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/robot/behaviours/repertoire.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/extensions.h"
#include "sim/emulator/injection.h"

namespace tandem::launcher {
namespace {

constexpr double kSpeedOfARealArm = 0.25;
constexpr int kJointsOfAPanda = 7;
constexpr const char* kOwnEmulator = "emulator";

arms::franka::Payload ReadPayload(const Setting& setting) {
  const Section section(setting);
  arms::franka::Payload payload{section.Required("mass").Number()};
  std::ranges::transform(section.Items("centre"), payload.p_FC.begin(),
                         [](const Setting& length) { return length.Number(); });
  return payload;
}

arms::franka::Settings ReadFranka(const Setting& setting, const arms::Tool& tool) {
  const auto address = setting.Find("address");
  if (!address) {
    setting.Find("driver")->Fail(
        "this driver needs the key 'address'",
        "give that of the control box, as in 172.16.0.2, or the word 'emulator'");
  }
  arms::franka::Settings settings{.address = address->Text(), .tool = tool.kind};
  if (tool.kind == arms::Tool::Kind::kHand) settings.grip_force = tool.max_force;
  if (const auto realtime = setting.Find("realtime")) {
    settings.require_realtime = realtime->Choice() == "required";
  }
  if (const auto payload = setting.Find("payload")) settings.payload = ReadPayload(*payload);
  const Section section(setting);
  section.Read("collision_force", settings.collision_force);
  section.Read("collision_torque", settings.collision_torque);
  section.Read("contact_force", settings.contact_force);
  if (const auto recoveries = setting.Find("automatic_recoveries")) {
    settings.automatic_recoveries = recoveries->Integer();
  }
  if (const auto bad = FindBadSetting(settings)) {
    setting.Fail(*bad, "docs/real-arms.md lists the keys of a real arm");
  }
  return settings;
}

std::vector<std::string> ReadFaults(const Setting& setting, const robot::Drive& drive) {
  if (!drive.emulated) {
    setting.Fail("faults are never injected into a real arm",
                 "try them with `address: emulator`, or with `tandem emulate --inject`");
  }
  std::vector<std::string> faults;
  for (const Setting& fault : setting.Items()) {
    try {
      static_cast<void>(emulator::ParseInjection(fault.Text()));
    } catch (const std::invalid_argument& error) {
      fault.Fail(error.what(), "write it as in reflex@2.5, or user_stop@2+0.5 for half a second");
    }
    faults.push_back(fault.Text());
  }
  return faults;
}

// Whether the arm's pieces are real.
bool CheckPieces(const Setting& setting, const robot::Arm& arm, bool is_real,
                 const robot::Cell& cell) {
  const auto has_real_pieces = [&](const std::string& place) {
    return IsReal(*FindNamed(cell.places, place), cell);
  };
  const auto real = std::ranges::find_if(arm.places, has_real_pieces);
  if (real == arm.places.end()) return false;
  const auto simulated = std::ranges::find_if_not(arm.places, has_real_pieces);
  const std::string hint =
      "a place has real pieces if its camera has a 'source'; with simulated cameras, a real arm "
      "moves virtual pieces";
  if (simulated != arm.places.end()) {
    setting.Find("places")->Fail(
        fmt::format("{} cannot hand over between real pieces at {} and simulated ones at {}",
                    arm.name, *real, *simulated),
        hint);
  }
  if (!is_real) {
    setting.Find("places")->Fail(
        fmt::format("{} is simulated, and cannot be handed the real pieces at {}", arm.name, *real),
        hint);
  }
  return true;
}

void CheckAddress(const Setting& address, const robot::Drive& drive,
                  const robot::WorldSetup& world) {
  for (const robot::Drive& other : world.drives) {
    if (drive.emulated || other.franka.address != drive.franka.address) continue;
    address.Fail(other.arm + " has this address too", "each control box drives one arm");
  }
}

void Refuse(const Setting& setting, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (const auto needless = setting.Find(key)) {
      needless->Fail("this key is for an arm on the Franka driver", "add `driver: franka`");
    }
  }
}

const std::vector<std::string> kKeysOfFranka = {"realtime",        "payload",
                                                "collision_force", "collision_torque",
                                                "contact_force",   "automatic_recoveries",
                                                "inject"};

robot::Drive ReadOwnDrive(const Setting& setting, const robot::Arm& arm, robot::OwnDriver own) {
  Refuse(setting, kKeysOfFranka);
  const std::string cell = Pack(robot::AsDescribed({.arms = {arm}}));
  own.cell.assign(cell.begin(), cell.end());
  robot::Drive drive{.arm = arm.name, .own = std::move(own)};
  if (const auto address = setting.Find("address")) drive.franka.address = address->Text();
  return drive;
}

robot::Drive ReadFrankaDrive(const Setting& setting, const robot::Arm& arm,
                             const robot::WorldSetup& world) {
  if (arm.q_park.size() != kJointsOfAPanda) {
    setting.Find("driver")->Fail("this driver is for a Panda, which has seven joints",
                                 "write `robot: panda`");
  }
  robot::Drive drive{arm.name, ReadFranka(setting, arm.tool)};
  drive.emulated = drive.franka.address == kOwnEmulator;
  CheckAddress(*setting.Find("address"), drive, world);
  return drive;
}

}  // namespace

void ReadDrive(const Setting& setting, const std::vector<std::string>& libraries,
               const Installation& installation, robot::Arm& arm, robot::WorldSetup& world) {
  std::vector<std::string> known = {"simulated", "franka"};
  for (const auto& offer : robot::ExtensionsFrom(libraries).offers<robot::MakeDriver>()) {
    known.push_back(offer.first);
  }
  const auto given = setting.Find("driver");
  const std::string driver = given ? given->OneOf(known, "driver") : "simulated";
  if (driver == "simulated") {
    // With `driver: simulated` the other keys may stay, so that one word swaps the arm.
    Refuse(setting, {given ? "inject" : "address"});
    if (!given) Refuse(setting, kKeysOfFranka);
    CheckPieces(setting, arm, /*is_real=*/false, world.cell);
    return;
  }
  robot::Drive drive =
      driver == "franka"
          ? ReadFrankaDrive(setting, arm, world)
          : ReadOwnDrive(setting, arm, {driver, installation.Helper("driver"), libraries});
  const bool has_real_pieces = CheckPieces(setting, arm, !drive.emulated, world.cell);
  const auto is_simulated = [](const robot::Camera& camera) { return camera.source.empty(); };
  drive.virtual_pieces =
      !drive.emulated && !has_real_pieces && std::ranges::any_of(world.cell.cameras, is_simulated);
  if (const auto faults = setting.Find("inject")) drive.faults = ReadFaults(*faults, drive);
  if (drive.emulated) drive.franka.require_realtime = false;
  if (!drive.emulated && !setting.Find("speed")) arm.speed = kSpeedOfARealArm;
  world.drives.push_back(std::move(drive));
}

}  // namespace tandem::launcher
