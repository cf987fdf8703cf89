// The patient monitor as a library that `tandem run` loads. Each agent starts on its settings.

#include <algorithm>
#include <string>

#include "agents/plans/plans.h"
#include "agents/project/csv_input.h"
#include "agents/project/extensions.h"
#include "agents/runtime/scheduler.h"
#include "scenarios/patient-monitor/patient.h"

namespace patient_monitor {
namespace {

using tandem::BdiBehaviour;
using tandem::plans::Mind;
using tandem::plans::Self;

constexpr tandem::plans::Belief<"days", double> days;
constexpr tandem::plans::Belief<"readings", std::string> readings;  // A CSV file, or empty.
constexpr tandem::plans::Var<"Days", double> Days;
constexpr tandem::plans::Var<"File", std::string> File;

int HoursIn(double count) { return static_cast<int>(std::clamp(24 * count, 0.0, 24 * 36500.0)); }

auto Sampler(void (*sample)(Mind, Probe, int), Probe (*simulated)(std::uint64_t),
             const char* column) {
  return [=](BdiBehaviour& bdi) {
    Mind(bdi.agent())
        .On(days(Days))
        .When(readings(File))
        .Run([=](Self& me, double count, const std::string& file) {
          try {
            sample(Mind(me.agent()),
                   file.empty() ? simulated(me.agent().scheduler().seed())
                                : Probe{tandem::ReadCsvInput(file, column)},
                   HoursIn(count));
          } catch (const std::runtime_error& error) {
            me.agent().Warn(error.what());
            me.agent().StopRun(2);
          }
        });
  };
}

void Assessor(BdiBehaviour& bdi) {
  Mind(bdi.agent()).On(days(Days)).Run([](Self& me, double count) {
    Assess(Mind(me.agent()), HoursIn(count));
  });
}

}  // namespace
}  // namespace patient_monitor

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  namespace monitor = patient_monitor;
  extensions.AddAgentClass(
      "Thermometer",
      monitor::Sampler(monitor::SampleTemperature, monitor::SimulatedThermometer, "temperature"));
  extensions.AddAgentClass(
      "PulseMeter",
      monitor::Sampler(monitor::SampleHeartbeat, monitor::SimulatedPulseMeter, "heartbeat"));
  extensions.AddAgentClass("Assessor", monitor::Assessor);
}
