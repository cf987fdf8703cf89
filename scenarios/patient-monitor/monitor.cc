#include "scenarios/patient-monitor/monitor.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "agents/plans/plans.h"

namespace patient_monitor {
namespace {

using namespace std::chrono_literals;
using tandem::Task;
using tandem::plans::any;
using tandem::plans::Belief;
using tandem::plans::Goal;
using tandem::plans::Latest;
using tandem::plans::Mind;
using tandem::plans::Result;
using tandem::plans::Self;
using tandem::plans::Signal;
using tandem::plans::Var;

// What the samplers tell: a value, the highest of the last 24 hours, and the hour.
constexpr Belief<"temperature", double, double, int> temperature;
constexpr Belief<"heartbeat", double, double, int> heartbeat;

constexpr Signal<"sample", double, int> sample;
constexpr Belief<"reading", double, int> reading;
constexpr Latest<"maximum", double> maximum;
constexpr Goal<"forget_until", int> forget_until;
constexpr Goal<"find_maximum", double> find_maximum;

constexpr Signal<"roll_call", int> roll_call;
constexpr Latest<"paired", int> paired;
constexpr Goal<"assess", double, double, double, double, int> assess;

constexpr Var<"Value", double> Value;
constexpr Var<"Degrees", double> Degrees;
constexpr Var<"MostDegrees", double> MostDegrees;
constexpr Var<"Beats", double> Beats;
constexpr Var<"MostBeats", double> MostBeats;
constexpr Var<"Hour", int> Hour;
constexpr Var<"Earlier", int> Earlier;
constexpr Result<"Most", double> Most;

// These are for illustration.
constexpr double kFever = 38;
constexpr double kRapid = 100;
constexpr int kWindow = 24;  // Hours.

std::string DescribeHour(int hour) {
  return "day " + std::to_string(hour / 24 + 1) + (hour % 24 < 10 ? " 0" : " ") +
         std::to_string(hour % 24) + ":00";
}

// A board's printf may have no floating point.
std::string Tenths(double value) {
  const long tenths = std::lround(10 * value);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10);
}

template <class Vital>
void Sample(Mind mind, Vital vital, Probe probe, int hours) {
  mind.Attach(AnalogueSampler(sample, std::move(probe.input), {.period = 1h, .count = hours},
                              probe.scaling));

  mind.On(sample(Value, Hour)).Run([vital](Self& me, double value, int hour) -> Task<> {
    me.Add(reading(value, hour));
    co_await me.Achieve(forget_until(hour - kWindow));
    const auto [most] = co_await me.Achieve(find_maximum(Most));
    me.Add(maximum(most));
    me.Tell(kAssessor, vital(value, most, hour));
  });

  mind.On(forget_until(Hour))
      .When(reading(any, Earlier))
      .Where([](int hour, int earlier) { return earlier <= hour; })
      .Run([](Self& me, int hour, int earlier) -> Task<> {
        me.Remove(reading(any, earlier));
        co_await me.Achieve(forget_until(hour));
      });
  mind.On(forget_until(any)).Run([](Self&) {});

  mind.On(find_maximum(Most)).Run([](Self& me, double& most) {
    std::tie(most) = std::ranges::max(me.FindAll(reading(Value, any)));
  });
}

void AddPairing(Mind mind) {
  const auto pair = [](Self& me, double degrees, double most_degrees, double beats,
                       double most_beats, int hour) {
    // Readings that come together each find the other, and only one of the two goes on.
    if (!me.Remove(temperature(any, any, hour))) return;
    me.Remove(heartbeat(any, any, hour));
    me.Add(paired(hour));
    me.Start(assess(degrees, most_degrees, beats, most_beats, hour));
  };
  mind.On(temperature(Degrees, MostDegrees, Hour))
      .When(heartbeat(Beats, MostBeats, Hour))
      .Run(Degrees, MostDegrees, Beats, MostBeats, Hour, pair);
  mind.On(heartbeat(Beats, MostBeats, Hour))
      .When(temperature(Degrees, MostDegrees, Hour))
      .Run(Degrees, MostDegrees, Beats, MostBeats, Hour, pair);
}

}  // namespace

void SampleTemperature(Mind mind, Probe probe, int hours) {
  Sample(mind, temperature, std::move(probe), hours);
}

void SampleHeartbeat(Mind mind, Probe probe, int hours) {
  Sample(mind, heartbeat, std::move(probe), hours);
}

void Assess(Mind mind, int hours) {
  mind.Accept(temperature, heartbeat);
  AddPairing(mind);

  mind.On(assess(Degrees, MostDegrees, Beats, MostBeats, Hour))
      .Where(Degrees, Beats,
             [](double degrees, double beats) { return degrees > kFever && beats > kRapid; })
      .Run([](Self& me, double degrees, double most_degrees, double beats, double most_beats,
              int hour) {
        me.agent().Print(DescribeHour(hour) + ": ALERT, " + Tenths(degrees) + " C and " +
                         Tenths(beats) + " beats a minute; in 24 hours, at most " +
                         Tenths(most_degrees) + " and " + Tenths(most_beats));
      });
  mind.On(assess(any, any, any, any, any)).Run([](Self&) {});

  mind.Attach(Timer(roll_call, {.period = 1h, .delay = 10min, .count = hours}));
  mind.On(roll_call(Hour)).Unless(paired(Hour)).Run([](Self& me, int hour) {
    if (!me.Remove(temperature(any, any, hour)))
      me.agent().Print(DescribeHour(hour) + ": no temperature");
    if (!me.Remove(heartbeat(any, any, hour)))
      me.agent().Print(DescribeHour(hour) + ": no heartbeat");
  });
}

}  // namespace patient_monitor
