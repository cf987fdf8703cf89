#include "arms/franka/franka_driver.h"

#include <future>

#include <gmock/gmock.h>

#include "arms/franka/checkup.h"
#include "arms/franka/panda.h"
#include "arms/planner.h"
#include "tests/arms/franka/fake_panda.h"
#include "tests/support/eventually.h"

namespace tandem::arms::franka {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using testing::Eventually;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Optional;
using ::testing::UnorderedElementsAre;
using Scene = FakePanda::Scene;

class OnAFakePanda : public ::testing::Test {
 protected:
  ArmState Start() {
    driver_.emplace(panda_, settings_);
    return Settle();
  }
  ArmState Settle() {
    return Await([](const ArmState& s) { return !s.moving && !s.tool_busy && !s.connecting; });
  }
  ArmState Await(const std::function<bool(const ArmState&)>& condition) {
    ArmState state;
    Eventually("the driver", [&] { return condition(state = driver_->State()); });
    return state;
  }
  Fault AwaitFault() {
    return *Await([](const ArmState& s) { return s.fault && !s.moving; }).fault;
  }
  std::optional<std::string> StartSwing() {
    return driver_->Follow(Swing(driver_->State().q_commanded, 0.4), Until::kEnd);
  }
  ArmState SwingOnce() {
    EXPECT_EQ(StartSwing(), std::nullopt);
    return Settle();
  }
  ArmState Press() {
    const Planner planner(PandaKinematics(), {}, kReady, 0.1);
    const Plan plan = planner.Lift(driver_->State().q_commanded, -0.05);
    EXPECT_EQ(driver_->Follow(std::get<Trajectory>(plan), Until::kContact), std::nullopt);
    return Settle();
  }
  ArmState Recover() {
    driver_->Recover();
    return Settle();
  }
  ArmState Grip() {
    driver_->Grip();
    return Settle();
  }
  void ExpectToRecoverAndMove() {
    panda_.AtCycle(-1, {});
    EXPECT_EQ(Recover().fault, std::nullopt);
    EXPECT_EQ(SwingOnce().ending, Ending::kArrived);
  }
  std::vector<std::string> calls() { return panda_.scene().calls; }

  FakePanda panda_;
  Settings settings_{.address = "panda"};
  std::optional<FrankaDriver> driver_;
};

using Driver = OnAFakePanda;
using Faults = OnAFakePanda;
using Tools = OnAFakePanda;
using Checkup = OnAFakePanda;

TEST_F(Driver, SetsThePayloadAndContactsOnlyItsOwnTool) {
  settings_.payload.mass = 0.3;
  const auto calls_with = [&](Tool::Kind tool) {
    driver_.reset();
    panda_.Change([](Scene& scene) { scene.calls.clear(); });
    settings_.tool = tool;
    Start();
    return calls();
  };
  EXPECT_THAT(calls_with(Tool::Kind::kSuction),
              UnorderedElementsAre("connect arm", "configure", "connect pump"));
  EXPECT_THAT(calls_with(Tool::Kind::kHand),
              UnorderedElementsAre("connect arm", "configure", "connect hand"));
  EXPECT_THAT(calls_with(Tool::Kind::kNone), ElementsAre("connect arm", "configure"));
  EXPECT_FALSE(Grip().holding);
  EXPECT_EQ(panda_.scene().configured->payload.mass, 0.3);
}

TEST_F(Driver, RefusesSettingsThatMakeNoSense) {
  EXPECT_THAT(FindBadSetting({}), Optional(HasSubstr("no address")));
  EXPECT_THAT(FindBadSetting({.address = "a", .payload = {.mass = 4}}),
              Optional(HasSubstr("mass must be from 0 to 3 kg, not 4 kg")));
  EXPECT_THAT(FindBadSetting({.address = "a", .collision_torque = NAN}),
              Optional(HasSubstr("nan")));
  settings_.contact_force = settings_.collision_force;
  EXPECT_THROW(Start(), std::invalid_argument);
}

TEST_F(Driver, RefusesAMotionWhileItIsConnecting) {
  std::promise<void> answer;
  panda_.Change([&](Scene& scene) {
    scene.before_call = [answered = answer.get_future().share()](auto&) { answered.wait(); };
  });
  driver_.emplace(panda_, settings_);
  EXPECT_TRUE(driver_->State().connecting);
  EXPECT_THAT(driver_->Follow(Swing(kReady), Until::kEnd), Optional(HasSubstr("connecting")));
  answer.set_value();
}

TEST_F(Driver, ChecksThePandasOwnLimitsBeforeMoving) {
  Start();
  EXPECT_THAT(driver_->Follow(Swing(kReady, 3, 10), Until::kEnd), Optional(HasSubstr("2.8973")));
  EXPECT_THAT(calls(), Not(Contains("control")));
}

TEST_F(Driver, BrakesWhenItIsDestroyed) {
  Start();
  std::promise<void> under_way;
  panda_.AtCycle(500, [&, driver = &*driver_] {
    under_way.set_value();
    Eventually("braking", [&] { return driver->State().braking; });
  });
  ASSERT_EQ(StartSwing(), std::nullopt);
  under_way.get_future().wait();
  driver_.reset();

  const FakeJoints arm = panda_.scene().arm;
  EXPECT_EQ(arm.state.mode, Mode::kIdle);
  EXPECT_LT(arm.state.q[0], 0.1);
  EXPECT_LT(arm.worst_share, 1);
}

TEST_F(Driver, PlansFromWhereTheArmWasGuidedTo) {
  Start();
  panda_.Change([](Scene& scene) {
    scene.arm.state.mode = Mode::kGuiding;
    scene.arm.state.q[1] = -0.78;
  });
  EXPECT_EQ(AwaitFault().error, "hand_guided");
  EXPECT_EQ(driver_->State().q_commanded[1], -0.78);

  panda_.Change([](Scene& scene) {
    scene.arm.state.mode = Mode::kIdle;
    scene.arm.state.q_d[1] = scene.arm.state.q[1] = -0.5;
  });
  ExpectToRecoverAndMove();
  EXPECT_NEAR(driver_->State().q[1], -0.5, 1e-9);
}

TEST_F(Faults, AnArmThatIsNotAtItsLastCommandIsNotMoved) {
  panda_.Change([](Scene& scene) { scene.arm.state.q[1] += 0.1; });
  Start();
  EXPECT_EQ(SwingOnce().fault.value().error, "arm_moved");
  EXPECT_EQ(panda_.scene().arm.worst_share, 0);
}

TEST_F(Faults, AReflexEndsTheMotionAndStaysUntilItIsCleared) {
  Start();
  panda_.AtCycle(500, [&] { panda_.SetMode(Mode::kReflex, "cartesian_reflex"); });
  const ArmState state = SwingOnce();
  EXPECT_EQ(state.ending, Ending::kFault);
  EXPECT_EQ(state.fault.value().error, "reflex");
  EXPECT_THAT(state.fault->advice, HasSubstr("cartesian_reflex"));
  EXPECT_THAT(StartSwing(), Optional(HasSubstr("fault")));
  EXPECT_THAT(calls(), Not(Contains("clear reflex")));
  ExpectToRecoverAndMove();
}

TEST_F(Faults, AReflexFromBeforeIsSeenByItsModeThoughNoFlagIsSet) {
  panda_.SetMode(Mode::kReflex);
  EXPECT_EQ(Start().fault.value().error, "reflex");
  ExpectToRecoverAndMove();
  EXPECT_TRUE(panda_.scene().configured);
}

TEST_F(Faults, MissedDeadlinesAreToldFromOtherReflexes) {
  Start();
  panda_.AtCycle(500,
                 [&] { panda_.SetMode(Mode::kReflex, "communication_constraints_violation"); });
  EXPECT_EQ(SwingOnce().fault.value().error, "late_packets");
  ExpectToRecoverAndMove();
}

TEST_F(Faults, ThoseThatNeedAPersonOutlastRecoveryAndDoNotClearThemselves) {
  Start();
  for (const auto& [mode, error] : {std::pair(Mode::kUserStopped, "user_stop"),
                                    std::pair(Mode::kBrakesClosed, "brakes_closed")}) {
    panda_.SetMode(mode);
    EXPECT_EQ(AwaitFault().error, error);
    EXPECT_EQ(Recover().fault.value().error, error);

    panda_.SetMode(Mode::kIdle);
    const std::uint64_t pulse = driver_->pulse().arm;
    Eventually("more states", [&] { return driver_->pulse().arm > pulse + 3; });
    EXPECT_TRUE(driver_->State().fault);
    ExpectToRecoverAndMove();
  }
}

TEST_F(Faults, ALostLinkIsMadeAgainByRecovering) {
  Start();
  panda_.AtCycle(500, [&] {
    panda_.Change([](Scene& scene) { scene.link_error = Error(Error::Kind::kSilence, "timeout"); });
  });
  const ArmState state = SwingOnce();
  EXPECT_EQ(state.fault.value().error, "link_lost");
  EXPECT_GT(state.q[0], 0.01);  // Where it was last seen.
  EXPECT_EQ(Recover().fault.value().error, "link_lost");

  panda_.Change([](Scene& scene) { scene.link_error.reset(); });
  ExpectToRecoverAndMove();
}

TEST_F(Faults, AWrongVersionNamesTheLibraryThatSpeaksIt) {
  panda_.Change([](Scene& scene) { scene.link_error = Error(Error::Kind::kVersion, "", 4); });
  const Fault old = Start().fault.value();
  EXPECT_EQ(old.error, "wrong_version");
  EXPECT_THAT(old.advice, AllOf(HasSubstr("libfranka 0.8.0"), HasSubstr("4.2.1")));

  panda_.Change([](Scene& scene) { scene.link_error->protocol = 9; });
  EXPECT_THAT(Recover().fault->advice, AllOf(HasSubstr("0.15 to 0.17"), HasSubstr("FR3")));
}

TEST_F(Faults, RealTimeIsRequiredUnlessItIsWaived) {
  panda_.Change([](Scene& scene) { scene.realtime_kernel = scene.realtime_priority = false; });
  const ArmState state = Start();
  EXPECT_EQ(state.fault.value().error, "no_realtime");
  EXPECT_THAT(state.fault->advice, HasSubstr("PREEMPT_RT"));
  EXPECT_EQ(state.q.size(), kJoints);

  panda_.Change([](Scene& scene) { scene.realtime_kernel = true; });
  EXPECT_THAT(Recover().fault.value().advice, HasSubstr("rtprio"));

  settings_.require_realtime = false;
  driver_.reset();
  EXPECT_EQ(Start().fault, std::nullopt);
}

TEST_F(Faults, AutomaticRecoveryIsBoundedAndResumesNothing) {
  settings_.automatic_recoveries = 2;
  Start();
  panda_.AtCycle(500, [&] { panda_.SetMode(Mode::kReflex); });
  for (int i = 0; i < 2; ++i) {
    const ArmState state = SwingOnce();
    EXPECT_EQ(state.ending, Ending::kFault);
    EXPECT_EQ(state.fault, std::nullopt);
    EXPECT_EQ(state.recovered_from.value().error, "reflex");
  }
  EXPECT_EQ(SwingOnce().fault.value().error, "reflex");
  EXPECT_THAT(calls(), Contains("control").Times(3));
}

TEST_F(Faults, AUserStopIsNeverClearedAutomatically) {
  settings_.automatic_recoveries = 2;
  Start();
  panda_.AtCycle(500, [&] { panda_.SetMode(Mode::kUserStopped); });
  EXPECT_EQ(SwingOnce().fault.value().error, "user_stop");
  EXPECT_THAT(calls(), Contains("configure").Times(1));
}

TEST_F(Faults, AToolThatFallsSilentBrakesTheArm) {
  Start();
  panda_.AtCycle(500, [&] {
    panda_.Change([](Scene& scene) { scene.tool_answers = false; });
    Await([](const ArmState& state) { return state.braking; });
  });
  const ArmState state = SwingOnce();
  EXPECT_EQ(state.ending, Ending::kFault);
  EXPECT_EQ(state.fault.value().error, "tool_fault");
  EXPECT_LT(state.q[0], 0.1);
  EXPECT_FALSE(Grip().holding);

  panda_.Change([](Scene& scene) { scene.tool_answers = true; });
  ExpectToRecoverAndMove();
  EXPECT_TRUE(Grip().holding);
}

TEST_F(Faults, ABrokenPumpAndAHandThatIsNotHomedSaySo) {
  panda_.Change([](Scene& scene) {
    scene.pump.broken = true;
    scene.hand.max_width = 0;
  });
  EXPECT_THAT(Start().fault.value().advice, HasSubstr("red"));
  driver_.reset();
  settings_.tool = Tool::Kind::kHand;
  EXPECT_THAT(Start().fault.value().advice, HasSubstr("not been homed"));
}

TEST_F(Tools, ThePumpStopsAfterAMissAndAfterLosingItsPiece) {
  Start();
  ASSERT_TRUE(Grip().holding);
  panda_.Change([](Scene& scene) { scene.piece_in_reach = scene.pump.part_present = false; });
  Await([](const ArmState& state) { return !state.holding; });
  EXPECT_FALSE(panda_.scene().pump_running);

  EXPECT_FALSE(Grip().holding);
  EXPECT_FALSE(panda_.scene().pump_running);
}

TEST_F(Tools, APartCaughtDuringAPressEndsIt) {
  Start();
  panda_.AtCycle(200, [&] {
    driver_->Grip();
    Await([](const ArmState& state) { return state.holding; });
    const std::uint64_t pulse = driver_->pulse().tool;
    Eventually("the tool to say so", [&] { return driver_->pulse().tool > pulse; });
  });
  EXPECT_EQ(Press().ending, Ending::kContact);
  EXPECT_EQ(Press().ending, Ending::kArrived);  // What it held all along is no contact.
}

TEST_F(Tools, FingersThatCloseOnNothingHoldNothingAndOpenAgain) {
  settings_.tool = Tool::Kind::kHand;
  panda_.Change([](Scene& scene) { scene.piece_in_reach = false; });
  Start();
  EXPECT_FALSE(Grip().holding);
  EXPECT_EQ(panda_.scene().hand.width, settings_.opening);
}

TEST_F(Tools, FingersThatHaveLostTheirPieceOpenBeforeTheNextPress) {
  settings_.tool = Tool::Kind::kHand;
  Start();
  ASSERT_TRUE(Grip().holding);
  Press();
  EXPECT_TRUE(driver_->State().holding);

  panda_.Change([](Scene& scene) { scene = {.arm = scene.arm, .hand = {0, 0.08, true}}; });
  Await([](const ArmState& state) { return !state.holding; });
  Press();
  EXPECT_THAT(calls(), ElementsAre("move fingers", "control"));
}

/// A character each: + if it passed, - if it failed, and a dot if it was not checked.
std::string Verdicts(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text += finding.passed ? '+' : finding.cure.empty() ? '.' : '-';
  }
  return text;
}

TEST_F(Checkup, TellsApartTcpUdpVersionAndMode) {
  const auto with = [&](const std::optional<Error>& error) {
    panda_.Change([&](Scene& scene) { scene.link_error = error; });
    return Verdicts(Check(Part::kArm, panda_, settings_));
  };
  EXPECT_EQ(with(Error(Error::Kind::kLink, "refused")), "-...");
  EXPECT_EQ(with(Error(Error::Kind::kSilence, "timeout")), "+-+.");
  EXPECT_EQ(with(Error(Error::Kind::kVersion, "", 6)), "+.-.");
  EXPECT_EQ(with({}), "++++");
  panda_.SetMode(Mode::kBrakesClosed);
  EXPECT_EQ(with({}), "+++-");
  EXPECT_THAT(calls(), ::testing::Each("connect arm"));
}

TEST_F(Checkup, JudgesTheKernelThePrioritiesAndTheToolEachAlone) {
  panda_.Change([](Scene& scene) { scene.realtime_kernel = scene.tool_answers = false; });
  EXPECT_EQ(Verdicts(Check(Part::kComputer, panda_, settings_)), "-+");
  EXPECT_EQ(Verdicts(Check(Part::kTool, panda_, settings_)), "-");
  settings_ = {.address = "panda", .require_realtime = false, .tool = Tool::Kind::kNone};
  EXPECT_EQ(Verdicts(Check(Part::kComputer, panda_, settings_)), "++");
  EXPECT_EQ(Verdicts(Check(Part::kTool, panda_, settings_)), "+");
}

}  // namespace
}  // namespace tandem::arms::franka
