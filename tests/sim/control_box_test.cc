#include "sim/emulator/control_box.h"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "agents/robot/cell/layout.h"
#include "sim/emulator/bytes.h"
#include "tests/support/cells.h"

namespace tandem::emulator {
namespace {

using ::testing::ElementsAre;

// A Panda's control box, with the test as its client and no physics behind it.
class PandaRules : public ::testing::Test {
 protected:
  template <class Answer>
  Answer Ask(ArmRequest request, std::string body = {}) {
    body.resize(kArmBodyBytes.at(static_cast<std::size_t>(request)));
    box_.Handle({{.client = 1, .command = static_cast<std::uint32_t>(request)}, body});
    return static_cast<Answer>(box_.TakeReplies().at(0).status);
  }

  void Begin() {
    ASSERT_EQ(Ask<MoveStatus>(ArmRequest::kMove), MoveStatus::kStarted);
    box_.Tick();
    Send(0);
  }

  // Answers the latest state, with joint 1 turned that far from where it started.
  void Send(double turn, bool finished = false) {
    ArmCommand command{.counter = box_.State().counter, .q = arm_.q_park, .finished = finished};
    command.q[0] += turn;
    box_.Receive(command);
    box_.Tick();
  }

  // For that many cycles of a smooth turn by `angle`, or until the box objects.
  void Swing(double angle, double seconds, int cycles) {
    for (int i = 1; i <= cycles && box_.is_following(); ++i) {
      const double phase = std::min(1.0, i * kCycleSeconds / seconds);
      Send(angle * (phase - std::sin(2 * std::numbers::pi * phase) / (2 * std::numbers::pi)));
    }
  }

  void ComeToRest() {
    while (box_.busy()) box_.Tick();
  }

  [[nodiscard]] std::vector<int> Flags() const {
    std::vector<int> raised;
    const Errors errors = box_.State().last_motion_errors;
    for (int i = 0; i < std::ssize(errors); ++i) {
      if (errors[i]) raised.push_back(i);
    }
    return raised;
  }

  MoveStatus Ending() { return static_cast<MoveStatus>(box_.TakeReplies().at(0).status); }

  robot::Arm arm_ = testing::Factory().world.cell.arms[0];
  ControlBox box_{KinematicsOf(arm_), arm_.q_park};
};

TEST_F(PandaRules, ASmoothMotionThatEndsAtRestSucceeds) {
  Begin();
  EXPECT_EQ(box_.mode(), Mode::kMove);
  Swing(0.5, 1, 1005);
  Send(0.5, /*finished=*/true);
  EXPECT_EQ(Ending(), MoveStatus::kSuccess);
  EXPECT_EQ(box_.mode(), Mode::kIdle);
  EXPECT_NEAR(box_.target().q[0], arm_.q_park[0] + 0.5, 1e-12);
}

// The numbers are the places of the robot's own flags.
TEST_F(PandaRules, AStepOfTenMicroradiansIsTooMuchJerk) {
  Begin();
  Send(1e-5);
  EXPECT_EQ(Ending(), MoveStatus::kReflex);
  EXPECT_THAT(Flags(), ElementsAre(15));
}

TEST_F(PandaRules, TooMuchAccelerationIsAVelocityDiscontinuity) {
  Begin();
  Swing(0.2, 0.25, 250);
  EXPECT_THAT(Flags(), ElementsAre(14));
}

TEST_F(PandaRules, TooMuchSpeedViolatesTheVelocityLimits) {
  Begin();
  Swing(-1.3, 1, 1000);
  EXPECT_THAT(Flags(), ElementsAre(13));
}

TEST_F(PandaRules, AJointMayNotLeaveItsRange) {
  Begin();
  Swing(4, 8, 8000);
  EXPECT_THAT(Flags(), ElementsAre(12));
}

TEST_F(PandaRules, AMotionMustStartWhereTheArmIs) {
  ASSERT_EQ(Ask<MoveStatus>(ArmRequest::kMove), MoveStatus::kStarted);
  box_.Tick();
  Send(0.01);
  EXPECT_THAT(Flags(), ::testing::Contains(11));
}

TEST_F(PandaRules, AMotionMustNotFinishWhileItMoves) {
  Begin();
  Swing(0.5, 1, 500);
  Send(box_.target().q[0] - arm_.q_park[0] + box_.target().dq[0] * kCycleSeconds, true);
  EXPECT_EQ(Ending(), MoveStatus::kReflex);
}

TEST_F(PandaRules, CoastsThroughNineteenLostCommandsAndGivesUpAtTheTwentieth) {
  Begin();
  Swing(0.5, 1, 300);
  const double acceleration = box_.target().ddq[0];
  for (int lost = 0; lost < 19; ++lost) box_.Tick();
  EXPECT_NEAR(box_.target().ddq[0], acceleration, 1e-6);
  EXPECT_DOUBLE_EQ(box_.State().success_rate, 0.81);
  box_.Tick();
  EXPECT_THAT(Flags(), ElementsAre(25));
}

TEST_F(PandaRules, ACommandThatAnswersAnOlderStateIsLost) {
  Begin();
  box_.Receive({.counter = box_.State().counter - 1, .q = arm_.q_park});
  box_.Tick();
  EXPECT_EQ(box_.tally().lost_packets, 1);
}

TEST_F(PandaRules, AReflexOutlastsItsFlagsUntilAClientRecovers) {
  Begin();
  Swing(0.5, 1, 400);
  box_.Trip(Errors().set(kCartesianReflex));
  EXPECT_EQ(Ending(), MoveStatus::kReflex);
  ComeToRest();
  EXPECT_TRUE(box_.State().errors.none());
  EXPECT_EQ(box_.mode(), Mode::kReflex);
  EXPECT_EQ(Ask<MoveStatus>(ArmRequest::kMove), MoveStatus::kNotPossible);
  EXPECT_EQ(Ask<Status>(ArmRequest::kSetLoad), Status::kNotPossible);

  EXPECT_EQ(Ask<Status>(ArmRequest::kRecover), Status::kSuccess);
  EXPECT_THAT(Flags(), ElementsAre(7));
  EXPECT_EQ(Ask<MoveStatus>(ArmRequest::kMove), MoveStatus::kStarted);
}

TEST_F(PandaRules, NoClientCanRecoverFromTheUserStop) {
  Begin();
  box_.SetUserStop(true);
  EXPECT_EQ(Ending(), MoveStatus::kUserStop);
  ComeToRest();
  EXPECT_EQ(Ask<Status>(ArmRequest::kRecover), Status::kNotPossible);
  box_.SetUserStop(false);
  EXPECT_EQ(box_.mode(), Mode::kIdle);
}

TEST_F(PandaRules, AForcePastTheCollisionThresholdIsAReflex) {
  Begin();
  Reading reading{.q = arm_.q_park};
  reading.tau_external[1] = 9;
  box_.Sense(reading, 0.004);
  EXPECT_EQ(box_.mode(), Mode::kMove);
  reading.tau_external[1] = 11;
  box_.Sense(reading, 0.004);
  EXPECT_THAT(Flags(), ElementsAre(6));
}

TEST_F(PandaRules, RefusesALoadThatTheArmCannotCarry) {
  EXPECT_EQ(Ask<Status>(ArmRequest::kSetLoad, PackFields(3.5)), Status::kInvalidArgument);
  EXPECT_EQ(Ask<Status>(ArmRequest::kSetLoad, PackFields(0.5)), Status::kSuccess);
  EXPECT_EQ(box_.settings().mounting.load.mass, 0.5);
}

}  // namespace
}  // namespace tandem::emulator
