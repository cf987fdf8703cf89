#pragma once

#include <cstdint>

#include "scenarios/patient-monitor/monitor.h"

// A made-up patient, behind two converters of 12 bits. On some days there is a fever, and now and
// then a reading is lost. A seed gives the same patient on every processor.
namespace patient_monitor {

[[nodiscard]] Probe SimulatedThermometer(std::uint64_t seed);
[[nodiscard]] Probe SimulatedPulseMeter(std::uint64_t seed);

}  // namespace patient_monitor
