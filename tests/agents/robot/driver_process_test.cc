#include "agents/robot/drivers/driver_process.h"

#include <filesystem>

#include <gmock/gmock.h>

#include "agents/robot/drivers/check.h"
#include "agents/robot/drivers/watchdog.h"
#include "tests/support/eventually.h"
#include "tests/support/scratch_folder.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::SizeIs;

const arms::franka::Settings kNowhere = {.address = "127.0.0.9"};

// A shell script stands in for the driver's program, and contacts nothing.
class BrokenDriver : public ::testing::Test {
 protected:
  std::string Program(const std::string& script) {
    folder_.Write("driver", "#!/bin/sh\n" + script + '\n');
    std::filesystem::permissions(folder_ / "driver", std::filesystem::perms::owner_all);
    return folder_ / "driver";
  }

  static arms::Fault AwaitFault(robot::DriverProcess& driver) {
    Eventually("a fault", [&] { return !driver.State().connecting; });
    return driver.State().fault.value();
  }

  ScratchFolder folder_;
};

TEST_F(BrokenDriver, ThatIsMissingSaysWhatToInstall) {
  EXPECT_THAT([&] { robot::DriverProcess(folder_ / "absent", kNowhere); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("install libfranka 0.9.2")));
}

TEST_F(BrokenDriver, ThatDiesIsAFaultAndIsStartedAgainByRecovering) {
  robot::DriverProcess driver(Program("echo >> \"$0.starts\"; exit 3"), kNowhere);
  EXPECT_THAT(AwaitFault(driver).advice, HasSubstr("exited with status 3"));
  driver.Recover();
  EXPECT_EQ(AwaitFault(driver).error, "driver_fault");
  EXPECT_EQ(folder_.Read("driver.starts"), "\n\n");
}

TEST_F(BrokenDriver, ThatHangsIsKilled) {
  robot::DriverProcess driver(Program("exec sleep 600"), kNowhere, {.program = 100ms});
  EXPECT_THAT(AwaitFault(driver).advice, HasSubstr("no answer"));
}

TEST_F(BrokenDriver, ThatHangsInACheckStillGivesEveryFinding) {
  EXPECT_THAT(robot::CheckArm(Program("exec sleep 600"), kNowhere, {50ms, 50ms, 50ms}),
              AllOf(SizeIs(7), Each(Field(&arms::franka::Finding::passed, false))));
}

TEST(Watchdog, BlamesTheThreadThatIsCaughtInTheLibraryThoughTheProgramStillReports) {
  for (const bool arm_is_caught : {true, false}) {
    robot::Watchdog watchdog({.arm = 1s, .tool = 1s}, kNowhere);
    robot::driver_protocol::Report report;
    int ticks = 0;
    for (; !watchdog.Verdict() && ticks < 100; ++ticks) {
      ++(arm_is_caught ? report.pulse.tool : report.pulse.arm);
      watchdog.Wait(robot::Watchdog::kTick);
      watchdog.Hear(report);
    }
    EXPECT_NEAR(ticks, 1s / robot::Watchdog::kTick, 1);
    EXPECT_EQ(watchdog.Verdict().value().error, arm_is_caught ? "link_lost" : "tool_fault");
  }
}

TEST(Watchdog, DoesNotCountTimeInWhichItWasSuspendedItself) {
  robot::Watchdog watchdog({}, kNowhere);
  watchdog.Wait(1h);
  EXPECT_EQ(watchdog.Verdict(), std::nullopt);
}

}  // namespace
}  // namespace tandem::testing
