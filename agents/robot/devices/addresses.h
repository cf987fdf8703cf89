#pragma once

#include <string>

// The names of a cell's services on the hub. No agent's name has a colon, so they never clash.
namespace tandem::robot {

inline std::string ArmAddress(const std::string& arm) { return "arm:" + arm; }
inline std::string CameraAddress(const std::string& camera) { return "camera:" + camera; }
inline std::string PersonAddress(const std::string& agent) { return "person:" + agent; }
inline std::string DetectorAddress(const std::string& agent) { return "detector:" + agent; }
inline constexpr const char* kAttendantAddress = "cell:attendant";
inline constexpr const char* kFaultsAddress = "cell:faults";

}  // namespace tandem::robot
