#include <map>

#include <gmock/gmock.h>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class PatientMonitor : public ::testing::Test {
 protected:
  [[nodiscard]] Command::Result On(const std::string& rows) const {
    folder_.Write("ward.csv", "time,temperature,heartbeat\n" + rows);
    return Tandem({"run", "patient-monitor", "--headless", "--set", "days=2", "--set",
                   "readings=" + folder_ / "ward.csv"});
  }

  // Two days at rest, but for the hours that are given.
  static std::string Rows(const std::map<int, std::string>& unusual) {
    std::string rows;
    for (int hour = 0; hour < 48; ++hour) {
      rows += std::to_string(3600 * hour) + ',' +
              (unusual.contains(hour) ? unusual.at(hour) : "36.8,70") + '\n';
    }
    return rows;
  }

  ScratchFolder folder_;
};

TEST_F(PatientMonitor, AlertsOnlyWhenBothReadingsOfOneHourAreHigh) {
  const Command::Result result = On(Rows({{1, "39,80"}, {2, "37,120"}, {3, "38.5,101"}}));
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out,
            "[assessor] day 1 03:00: ALERT, 38.5 C and 101.0 beats a minute; in 24 hours, at most "
            "39.0 and 120.0\n");
}

TEST_F(PatientMonitor, AMaximumLastsFor24Hours) {
  EXPECT_THAT(On(Rows({{1, "41,90"}, {24, "38.2,105"}, {25, "38.1,102"}})).out,
              AllOf(HasSubstr("day 2 00:00: ALERT, 38.2 C and 105.0 beats a minute; in 24 hours, "
                              "at most 41.0 and 105.0"),
                    HasSubstr("day 2 01:00: ALERT, 38.1 C and 102.0 beats a minute; in 24 hours, "
                              "at most 38.2 and 105.0")));
}

TEST_F(PatientMonitor, AMissingReadingIsReportedAndItsPartnerPairsWithNoOther) {
  EXPECT_EQ(On(Rows({{5, "39,"}, {6, ",130"}, {7, ","}})).out,
            "[assessor] day 1 05:00: no heartbeat\n[assessor] day 1 06:00: no temperature\n"
            "[assessor] day 1 07:00: no temperature\n[assessor] day 1 07:00: no heartbeat\n");
}

TEST_F(PatientMonitor, AFileWithAMistakeIsBadInput) {
  const Command::Result result = On("0,37,70\n3600,warm,70\n");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("ward.csv:3:1: error: 'warm' is not a number"));
}

TEST_F(PatientMonitor, ThreeProcessesPrintWhatOneDoes) {
  for (const char* seed : {"1", "2"}) {
    const Command::Result one = Tandem({"run", "patient-monitor", "--headless", "--seed", seed});
    const Command::Result three =
        Tandem({"run", "patient-monitor-processes", "--headless", "--seed", seed});
    EXPECT_EQ(one.status, 0) << one.err;
    EXPECT_EQ(three.status, 0) << three.err;
    EXPECT_THAT(one.out, AllOf(HasSubstr("ALERT"), HasSubstr(": no ")));
    EXPECT_EQ(three.out, one.out);
  }
}

}  // namespace
}  // namespace tandem::testing
