#include "scenarios/launcher/device_commands.h"

#include <limits>
#include <system_error>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/calibrate_command.h"
#include "scenarios/launcher/chore.h"
#include "scenarios/launcher/output_file.h"
#include "sim/emulator/injection.h"

namespace tandem::launcher {
namespace {

robot::WorldSetup WorldOf(const Target& target, const Installation& installation) {
  return ReadScenario(FindTarget(target.name, installation), OverridesOf(target), installation)
      .world;
}

int HandOverWith(const std::string& input, const std::string& helper,
                 const Installation& installation) {
  const int file = memfd_create("setup", MFD_CLOEXEC);
  if (file < 0 || pwrite(file, input.data(), input.size(), 0) != std::ssize(input) ||
      dup2(file, STDIN_FILENO) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot pass the cell on");
  }
  return HandOver(helper, {}, installation);
}

// An arm's name, and what follows `mark`.
std::pair<std::string, std::string> SplitAtArm(const std::string& text, char mark,
                                               const std::vector<std::string>& arms,
                                               std::string_view example) {
  const std::size_t at = text.find(mark);
  if (at == std::string::npos || at == 0) {
    throw InputError(fmt::format(
        "error: '{}' needs an arm's name and '{}'\nhint: write it as in {}", text, mark, example));
  }
  return {Choose(text.substr(0, at), arms, "arm"), text.substr(at + 1)};
}

void AssignAddresses(EmulateRequest& request, const robot::Cell& cell) {
  emulator::LabSetup& lab = request.lab;
  if (request.arms.empty()) {
    for (const robot::Arm& arm : cell.arms) {
      request.arms.push_back(fmt::format("{}=127.0.0.{}", arm.name, request.arms.size() + 2));
    }
  }
  for (const std::string& text : request.arms) {
    auto [arm, address] = SplitAtArm(text, '=', NamesOf(cell.arms), "--arm panda=127.0.0.2");
    if (lab.video_address.empty()) lab.video_address = address;
    if (!lab.addresses.emplace(arm, address).second) {
      throw InputError(fmt::format("error: {} is given two addresses", arm));
    }
  }
  if (lab.video_address.empty()) lab.video_address = "127.0.0.2";
}

void PlanFaults(EmulateRequest& request, const robot::Cell& cell) {
  for (const std::string& text : request.faults) {
    auto [arm, fault] = SplitAtArm(text, ':', NamesOf(cell.arms), "--inject panda:reflex@2.5");
    if (!request.lab.addresses.contains(arm)) {
      throw InputError(fmt::format("error: {} is not served\nhint: name it with --arm", arm));
    }
    static_cast<void>(emulator::ParseInjection(fault));
    request.lab.faults[arm].push_back(std::move(fault));
  }
}

}  // namespace

int Doctor(const Target& target, const Installation& installation) {
  return HandOverWith(Pack(WorldOf(target, installation)), "doctor", installation);
}

int Emulate(EmulateRequest request, const Installation& installation) {
  constexpr int kEndless = std::numeric_limits<int>::max() / 2;
  robot::WorldSetup world = WorldOf(request.target, installation);
  AssignAddresses(request, world.cell);
  PlanFaults(request, world.cell);
  if (request.board) PutOutBoard(world.cell);
  for (robot::Camera& camera : world.cell.cameras) camera.source.clear();

  const bool feeds = !request.board && robot::HasSimulatedFeeder(world.cell);
  if (feeds)
    request.lab.pieces = request.pieces.value_or(world.pieces > 0 ? world.pieces : kEndless);
  request.lab.cell = Pack(world.cell);
  WriteOutput(request.lab.report, "", std::ios::app);
  return HandOverWith(Pack(request.lab), "emulator", installation);
}

}  // namespace tandem::launcher
