#include "scenarios/patient-monitor/patient.h"

#include <algorithm>
#include <cmath>

#include "agents/runtime/random.h"

namespace patient_monitor {
namespace {

using tandem::Random;
using tandem::plans::Input;

constexpr double kCounts = 4095;
constexpr double kChanceOfFever = 0.4;  // For each day.
constexpr double kChanceOfLoss = 0.02;

struct Vital {
  const char* name;
  double least;  // Of what its converter can tell.
  double most;
  double at_rest;
  double rise;  // At the height of a fever.
  double noise;
};

// From 0 to 1.
double FeverAt(int hour, std::uint64_t seed) {
  constexpr double kHoursToPeak = 6;
  Random day(Random(seed, "fever").Next() + hour / 24, "day");
  if (day.Uniform() >= kChanceOfFever) return 0;
  const double peak = day.Uniform(kHoursToPeak, 24 - kHoursToPeak);
  return std::max(0.0, 1 - std::abs(hour % 24 - peak) / kHoursToPeak);
}

Probe Simulated(const Vital& vital, std::uint64_t seed) {
  const double gain = (vital.most - vital.least) / kCounts;
  const auto convert = [=, random =
                               Random(seed, vital.name)](tandem::Time now) mutable -> Input::Value {
    const auto hour = static_cast<int>(now / std::chrono::hours(1));
    const double value = vital.at_rest + vital.rise * FeverAt(hour, seed) +
                         random.Uniform(-vital.noise, vital.noise);
    if (random.Uniform() < kChanceOfLoss) return std::nullopt;
    return std::round((value - vital.least) / gain);
  };
  return {Input::Polled(convert), {gain, vital.least}};
}

}  // namespace

Probe SimulatedThermometer(std::uint64_t seed) {
  return Simulated({"temperature", 30, 45, 36.8, 2.6, 0.2}, seed);
}

Probe SimulatedPulseMeter(std::uint64_t seed) {
  return Simulated({"heartbeat", 0, 250, 72, 48, 5}, seed);
}

}  // namespace patient_monitor
