#include "arms/franka/checkup.h"

#include <fmt/core.h>

#include "arms/franka/effector.h"
#include "arms/franka/faults.h"

namespace tandem::arms::franka {
namespace {

constexpr const char* kKernel = "kernel";
constexpr const char* kPriorities = "priorities";
constexpr const char* kTcp = "arm TCP";
constexpr const char* kUdp = "arm UDP";
constexpr const char* kVersion = "version";
constexpr const char* kMode = "mode";
constexpr const char* kTool = "tool";

Finding Passed(const char* name, std::string detail) { return {name, true, std::move(detail)}; }

Finding Failed(const char* name, const Trouble& trouble) {
  return {name, false, trouble.cause, trouble.cure};
}

Finding Unchecked(const char* name, const char* hindrance) {
  return {name, false, fmt::format("not checked, because {} failed", hindrance)};
}

Finding TcpWorks(const Settings& settings) { return Passed(kTcp, settings.address + " answers"); }
Finding VersionFits() {
  return Passed(kVersion, fmt::format("protocol {}, a Panda's with libfranka 0.9", kProtocol));
}

std::vector<Finding> CheckComputer(Library& library, const Settings& settings) {
  if (!settings.require_realtime) {
    return {Passed(kKernel, "real time is waived"), Passed(kPriorities, "real time is waived")};
  }
  return {library.HasRealtimeKernel() ? Passed(kKernel, "the kernel is real-time")
                                      : Failed(kKernel, NoRealtimeKernel()),
          library.MayUseRealtimePriority()
              ? Passed(kPriorities, "this user may take real-time priority")
              : Failed(kPriorities, NoRealtimePriority())};
}

// The library connects, compares versions and then waits for a state, so its error says how far it
// came.
std::vector<Finding> FindingsOf(const Error& error, const Settings& settings) {
  const Trouble trouble = ArmTrouble(error, settings);
  if (error.kind == Error::Kind::kVersion) {
    return {TcpWorks(settings), Unchecked(kUdp, kVersion), Failed(kVersion, trouble),
            Unchecked(kMode, kVersion)};
  }
  if (error.kind == Error::Kind::kSilence) {
    return {TcpWorks(settings), Failed(kUdp, trouble), VersionFits(), Unchecked(kMode, kUdp)};
  }
  return {Failed(kTcp, trouble), Unchecked(kUdp, kTcp), Unchecked(kVersion, kTcp),
          Unchecked(kMode, kTcp)};
}

std::vector<Finding> CheckRobot(Library& library, const Settings& settings) {
  try {
    std::optional<Trouble> trouble = TroubleOf(library.ConnectRobot(settings)->Read());
    if (trouble && IsReflex(*trouble)) trouble->cure += "; then recover";
    return {TcpWorks(settings), Passed(kUdp, "its states arrive"), VersionFits(),
            trouble ? Failed(kMode, *trouble) : Passed(kMode, "idle, with its brakes open")};
  } catch (const Error& error) {
    return FindingsOf(error, settings);
  }
}

Finding CheckTool(Library& library, const Settings& settings) {
  if (settings.tool == Tool::Kind::kNone) return Passed(kTool, "none is used");
  try {
    const bool holding = ConnectEffector(library, settings)->Read().holding;
    return Passed(kTool, fmt::format("the {} answers, and holds {}",
                                     settings.tool == Tool::Kind::kHand ? "Hand" : "pump",
                                     holding ? "something" : "nothing"));
  } catch (const Error& error) {
    return Failed(kTool, ToolTrouble(error.what(), settings));
  }
}

}  // namespace

std::vector<Finding> Check(Part part, Library& library, const Settings& settings) {
  if (part == Part::kComputer) return CheckComputer(library, settings);
  if (part == Part::kArm) return CheckRobot(library, settings);
  return {CheckTool(library, settings)};
}

std::vector<Finding> Unanswered(Part part, const std::string& why, const Settings& settings) {
  if (part == Part::kArm) return FindingsOf({Error::Kind::kLink, why}, settings);
  if (part == Part::kTool) return {Failed(kTool, ToolTrouble(why, settings))};
  return {Failed(kKernel, DriverTrouble(why)), Failed(kPriorities, DriverTrouble(why))};
}

}  // namespace tandem::arms::franka
