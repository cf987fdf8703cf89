#include "agents/plans/sensors.h"

#include <gmock/gmock.h>

#include "agents/agentspeak/diagnostic.h"
#include "agents/project/csv_input.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::plans {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr Signal<"tick", int> tick;
constexpr Signal<"door", bool> door;
constexpr Latest<"volts", double> volts;

// What an agent with that sensor is told, with the time in milliseconds.
tandem::testing::Lines Sensed(Sensor sensor, Time limit = 1h) {
  tandem::testing::Society society;
  Mind(society
           .SpawnMind("a",
                      "+Event[source(self)] <- !say(Event). +tick(N) <- !say(tick(N))."
                      "+door(L) <- !say(door(L)). +!say(E) <- E =.. [_, _, [V], _]; "
                      ".print(system.time, \" \", V).")
           .agent())
      .Attach(std::move(sensor));
  society.Run(limit);
  return society.printed;
}

Input Bouncing() {
  return Input::Scripted({{0s, 0}, {1000ms, 1}, {1002ms, 0}, {1004ms, 1}, {2s, 0}});
}

TEST(Sensors, ATimerCountsOnItsSchedule) {
  EXPECT_THAT(Sensed(Timer(tick, {.period = 2s, .delay = 500ms, .count = 3})),
              ElementsAre("500 0", "2500 1", "4500 2"));
  EXPECT_THROW(Sensed(Timer(tick, {.period = 0s})), std::invalid_argument);
}

TEST(Sensors, ADigitalInputReportsTheEdgesThatWereAskedForAndNotItsFirstLevel) {
  EXPECT_THAT(Sensed(DigitalInput(door, Bouncing())),
              ElementsAre("1000 true", "1002 false", "1004 true", "2000 false"));
  EXPECT_THAT(Sensed(DigitalInput(door, Bouncing(), Edge::kRising)),
              ElementsAre("1000 true", "1004 true"));
  EXPECT_THAT(Sensed(DigitalInput(door, Bouncing(), Edge::kFalling, 20ms)),
              ElementsAre("2000 false"));
}

TEST(Sensors, ASamplerScalesSkipsWhatIsMissingAndEndsWithItsScript) {
  const Input script = Input::Scripted({{0s, 100}, {1s, std::nullopt}, {2s, 300}});
  EXPECT_THAT(Sensed(AnalogueSampler(volts, script, {.period = 1s}, {.gain = 0.5, .offset = -10})),
              ElementsAre("0 40", "2000 140"));
}

TEST(Sensors, AFunctionOfOnesOwnIsPolled) {
  const Input pin = Input::Polled([](Time now) { return now >= 250ms ? 1.0 : 0.0; }, 100ms);
  EXPECT_THAT(Sensed(DigitalInput(door, pin), 1s), ElementsAre("300 true"));
}

TEST(Sensors, APulseThatAnInterruptQueuedIsSeenHoweverShort) {
  InterruptQueue queue;
  for (const int level : {0, 1, 0}) queue.Push(level);
  EXPECT_THAT(Sensed(DigitalInput(door, Input::Interrupted(queue)), 1s),
              ElementsAre("0 true", "0 false"));
  for (std::uint32_t i = 0; i < InterruptQueue::kRoom; ++i) EXPECT_TRUE(queue.Push(1));
  EXPECT_FALSE(queue.Push(1));
}

TEST(Sensors, ASensorOfOnesOwnIsACoroutine) {
  const auto sense = [](Mind mind) -> Task<> {
    co_await Sleep(7ms);
    mind.Add(volts(3.3));
  };
  EXPECT_THAT(Sensed({"mine", sense}), ElementsAre("7 3.3"));
}

tandem::testing::Lines SensedIn(const std::string& csv) {
  const tandem::testing::ScratchFolder folder;
  folder.Write("in.csv", csv);
  return Sensed(AnalogueSampler(volts, ReadCsvInput(folder / "in.csv", "volts"), {.period = 1s}));
}

TEST(CsvInput, AFileAsSpreadsheetsSaveItReadsAsACleanOne) {
  for (const char* csv :
       {"time,volts\n0,1.5\n1,\n2,3\n", "\xEF\xBB\xBFTime , Volts\r\n0, 1.5\r\n1,\r\n\r\n2,3",
        "sep=;\ntime;note;volts\n0;\"a;b\";1,5\n1;;\n2;x;3\n;;\n",
        "volts\ttime\r1.5\t0\r\t1\r+3\t2\r"}) {
    EXPECT_THAT(SensedIn(csv), ElementsAre("0 1.5", "2000 3")) << csv;
  }
}

TEST(CsvInput, AMistakeIsNamedWithItsLine) {
  for (const auto& [csv, place, cause] : std::vector<std::array<std::string, 3>>{
           {"", "in.csv:1", "no row of names"},
           {"time,volt\n0,1\n", "in.csv:1", "no column volts"},
           {"time,volts\n0,1\n1,high\n", "in.csv:3", "'high' is not a number"},
           {"time,volts\n0,1,5\n", "in.csv:2", "more cells"},
           {"time;volts\n0;1,5\n3.600;2\n", "in.csv:3", "has a point"},
           {"time,volts\n1,1\n1,2\n", "in.csv:3", "not after"},
           {"time,volts\n,1\n", "in.csv:2", "needs a time"},
           {"time,volts\n0,1\"\n", "in.csv:2", "quotation mark"}}) {
    EXPECT_THAT([&csv = csv] { SensedIn(csv); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(place), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace tandem::plans
