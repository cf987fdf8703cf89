#include "arms/franka/faults.h"

#include <string_view>

#include <fmt/core.h>

namespace tandem::arms::franka {
namespace {

/// The first line of one of libfranka's messages, as part of a sentence.
std::string_view Gist(std::string_view what) {
  if (what.starts_with("libfranka")) what.remove_prefix(what.find(": ") + 2);
  what = what.substr(0, what.find('\n'));
  return what.substr(0, what.find_last_not_of(".! ") + 1);
}

const char* ReleasesThatSpeak(int protocol) {
  switch (protocol) {
    case 3: return "0.7.1";
    case 4: return "0.8.0";
    case 6: return "0.10.0 to 0.13.2";
    case 7: return "0.13.3 to 0.13.6";
    case 8: return "0.14";
    case 9: return "0.15 to 0.17";
    case 10: return "0.18 to 0.21";
    default: return protocol < kProtocol ? "older than 0.4" : "newer than 0.21";
  }
}

Trouble WrongVersion(int protocol) {
  return {
      "wrong_version",
      fmt::format("the arm speaks protocol {}, which needs libfranka {}, and this driver speaks "
                  "protocol {}",
                  protocol, ReleasesThatSpeak(protocol), kProtocol),
      protocol < kProtocol
          ? "update the arm's system to 4.2.1 or later, which goes with libfranka 0.9.2"
          : "that is an FR3, so give the address of a Panda, which goes with libfranka 0.9.2"};
}

Trouble Reflex(const std::string& causes) {
  if (causes.find("communication_constraints_violation") != std::string::npos) return LatePackets();
  return {"reflex", "a reflex stopped the arm" + (causes.empty() ? "" : " (" + causes + ")"),
          "clear its way, or check the payload and the collision thresholds if it touched nothing"};
}

}  // namespace

Fault Trouble::fault() const {
  // These two outlast the run.
  const bool curable_now = error != "wrong_version" && error != "no_realtime";
  return {error, fmt::format("{}: {}{}", cause, cure, curable_now ? "; then recover" : "")};
}

std::optional<Trouble> TroubleOf(const RobotState& state) {
  switch (state.mode) {
    case Mode::kIdle: return std::nullopt;
    case Mode::kReflex: return Reflex(state.reflex_causes);
    case Mode::kUserStopped:
      return Trouble{"user_stop", "the user stop is pressed",
                     "release it once everybody is clear of the arm"};
    case Mode::kBrakesClosed:
      return Trouble{"brakes_closed", "the arm's brakes are closed", "unlock the joints in Desk"};
    case Mode::kGuiding:
      return Trouble{"hand_guided", "the arm is being guided by hand",
                     "let go of it and stand clear"};
    case Mode::kMoving:
    case Mode::kRecovering: break;
  }
  return Trouble{"arm_refused", "something else is in control of the arm",
                 "end that program or Desk's task"};
}

Trouble ArmTrouble(const Error& error, const Settings& settings) {
  const std::string_view gist = Gist(error.what());
  switch (error.kind) {
    case Error::Kind::kVersion: return WrongVersion(error.protocol);
    case Error::Kind::kRealtime: return NoRealtimePriority();
    case Error::Kind::kRefused:
      return {"arm_refused", fmt::format("the arm refused a command ({})", gist),
              "see what Desk says"};
    case Error::Kind::kSilence:
      return {"link_lost", fmt::format("no state comes from the arm at {}", settings.address),
              "check the cable, let UDP from that address through the firewall, and end any other "
              "program that controls the arm"};
    case Error::Kind::kLink: break;
  }
  const bool is_emulated = settings.address.starts_with("127.");
  return {
      "link_lost", fmt::format("there is no link to the arm at {} ({})", settings.address, gist),
      fmt::format("{}check the address and the cable to the control box, and activate FCI in Desk",
                  is_emulated ? "start `tandem emulate`; for a robot, " : "")};
}

Trouble ToolTrouble(const std::string& what, const Settings& settings) {
  const bool hand = settings.tool == Tool::Kind::kHand;
  return {
      "tool_fault",
      fmt::format("the {} at {} failed ({})", hand ? "Hand" : "pump", settings.address, Gist(what)),
      fmt::format("check that this tool is fitted, plugged in and {} in Desk",
                  hand ? "homed" : "set up")};
}

Trouble NoRealtimeKernel() {
  return {"no_realtime", "the kernel is not real-time",
          "boot one with PREEMPT_RT, such as Debian's linux-image-rt-amd64, or waive real time and "
          "expect late packets"};
}

Trouble NoRealtimePriority() {
  return {"no_realtime", "this user may not take real-time priority",
          "give the user an rtprio of 99 in /etc/security/limits.conf, and log in again"};
}

Trouble LatePackets() {
  return {
      "late_packets", "too many commands reached the arm late",
      "give it a wired network port of its own and a real-time kernel, and lighten the computer's "
      "load"};
}

Trouble ArmMoved() {
  return {"arm_moved", "the arm was no longer where its motion had been planned from",
          "stand clear"};
}

Trouble DriverTrouble(const std::string& what) {
  return {"driver_fault", what,
          "look for its last words in the terminal, and check that it loads libfranka 0.9.2"};
}

bool IsReflex(const Trouble& trouble) {
  return trouble.error == "reflex" || trouble.error == "late_packets";
}

}  // namespace tandem::arms::franka
