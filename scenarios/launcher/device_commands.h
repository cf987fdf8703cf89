#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/launcher/commands.h"
#include "sim/emulator/lab_setup.h"

// `tandem doctor` and `tandem emulate`. Each becomes a helper program, and returns only by
// throwing.
namespace tandem::launcher {

struct EmulateRequest {
  Target target;
  std::vector<std::string> arms;    ///< Each `NAME=ADDRESS`. None for all.
  std::vector<std::string> faults;  ///< Each `ARM:KIND@AT+LASTS`.
  std::optional<int> pieces;
  bool board = false;
  emulator::LabSetup lab;  ///< All that does not follow from the above.
};

int Doctor(const Target& target, const Installation& installation);
int Emulate(EmulateRequest request, const Installation& installation);

}  // namespace tandem::launcher
