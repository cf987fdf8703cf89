#include "sim/emulator/lab_setup.h"

#include <nlohmann/json.hpp>

namespace tandem::emulator {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LabSetup, cell, addresses, video_address, faults, free_running,
                                   speed, pieces, seed, report)

std::string Pack(const LabSetup& setup) {
  std::string packed;
  nlohmann::json::to_cbor(setup, packed);
  return packed;
}

LabSetup UnpackLabSetup(const std::string& packed) { return nlohmann::json::from_cbor(packed); }

}  // namespace tandem::emulator
