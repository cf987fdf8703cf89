#pragma once

#include "agents/plans/sensors.h"

// The three agents of the patient monitor. It is an example of plans in C++, and no medical device.
// It uses only the core, so the same source runs on a microcontroller.
namespace patient_monitor {

/// The name that the two samplers know the third agent by.
inline constexpr const char* kAssessor = "assessor";

/// A raw input, and how to turn it into degrees Celsius or beats a minute.
struct Probe {
  tandem::plans::Input input;
  tandem::plans::Scaling scaling;
};

void SampleTemperature(tandem::plans::Mind mind, Probe probe, int hours);
void SampleHeartbeat(tandem::plans::Mind mind, Probe probe, int hours);
void Assess(tandem::plans::Mind mind, int hours);

}  // namespace patient_monitor
