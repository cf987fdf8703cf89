// Thirty days of the patient monitor, in simulated time.

#include "agents/runtime/local_platform.h"
#include "scenarios/patient-monitor/board/board.h"
#include "scenarios/patient-monitor/patient.h"

int board::Main() {
  namespace monitor = patient_monitor;
  using tandem::plans::Mind;
  constexpr int kSeed = 1;
  constexpr int kHours = 30 * 24;

  tandem::LocalPlatform platform(Print, kSeed);
  monitor::SampleTemperature(Mind(platform.Spawn("thermometer")),
                             monitor::SimulatedThermometer(kSeed), kHours);
  monitor::SampleHeartbeat(Mind(platform.Spawn("pulse_meter")), monitor::SimulatedPulseMeter(kSeed),
                           kHours);
  monitor::Assess(Mind(platform.Spawn(monitor::kAssessor)), kHours);
  platform.Run();
  Print("board", tandem::Channel::kDiagnostic, std::to_string(PeakRam()) + " bytes of RAM");
  return 0;
}
