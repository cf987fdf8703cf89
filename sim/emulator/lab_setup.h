#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// What `tandem emulate` asks of the program that it becomes, besides the cell.
namespace tandem::emulator {

inline constexpr int kLabReportFormat = 1;

struct LabSetup {
  std::string cell;                              ///< Packed.
  std::map<std::string, std::string> addresses;  ///< By arm.
  std::string video_address;
  std::map<std::string, std::vector<std::string>> faults;  ///< By arm, for `ParseInjection`.
  bool free_running = false;
  double speed = 1;
  int pieces = 0;
  std::uint64_t seed = 1;
  std::string report;  ///< A file to write at the end, or empty.
};

[[nodiscard]] std::string Pack(const LabSetup& setup);
[[nodiscard]] LabSetup UnpackLabSetup(const std::string& packed);

}  // namespace tandem::emulator
