// The built-in pitch, against rcssserver 19's formulas and what that server was seen to send.

#include "scenarios/soccer/pitch/pitch.h"

#include <gmock/gmock.h>

namespace soccer {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class OnThePitch : public ::testing::Test {
 protected:
  OnThePitch() {
    link_->Send("(init red (version 18))");
    link_->Send("(change_view narrow)");
    pitch_.referee().PlayOn();
    player().position = {-10, 0};
  }

  Player& player() { return pitch_.players().front(); }

  // All that the player is sent, up to the end of the cycle in which it gives these.
  std::string Cycle(const std::vector<std::string>& commands = {}) {
    for (const std::string& command : commands) link_->Send(command);
    pitch_.Step();
    pitch_.Report();
    std::string all;
    while (const auto message = link_->Receive({})) all += *message;
    return all;
  }

  Pitch pitch_{1};
  std::unique_ptr<Link> link_ = pitch_.Connect();
};

TEST_F(OnThePitch, AFullDashFromRestLeavesTheSpeedThatTheServerReports) {
  Cycle({"(dash 100)"});
  EXPECT_NEAR(std::abs(player().velocity), 0.24, 0.024);  // The noise is a tenth.
  EXPECT_EQ(player().stamina, 8000 - 100 + 45);
}

TEST_F(OnThePitch, ADashIsWeakerSidewaysAndBackward) {
  for (const auto& [degrees, share] : {std::pair(0, 1.0), {45, 0.7}, {-90, 0.4}, {180, 0.7}}) {
    Athlete athlete;
    athlete.Dash(100, degrees);
    EXPECT_NEAR(std::abs(athlete.acceleration), 0.6 * share, 1e-9) << degrees;
  }
}

TEST_F(OnThePitch, AMovingPlayerTurnsLess) {
  player().velocity = 0.4;
  Cycle({"(turn 90)"});
  EXPECT_NEAR(player().facing / kDegree, 30, 3);
}

TEST_F(OnThePitch, AKickNeedsTheBallWithinReachAndIsWeakerAtItsEdge) {
  pitch_.ball().position = player().position + 1.09;
  EXPECT_THAT(Cycle({"(kick 100 0)"}), HasSubstr("(kick 0)"));
  pitch_.ball().position = player().position + 1.08;
  EXPECT_THAT(Cycle({"(kick 100 0)"}), HasSubstr("(kick 1)"));
  EXPECT_NEAR(pitch_.ball().velocity.real(), 2.7 * 0.75 * 0.94, 0.25);
}

TEST_F(OnThePitch, OnlyTheFirstMotionOfACycleRunsAndNonsenseIsAnError) {
  EXPECT_THAT(Cycle({"(turn 10)", "(dash 100)", "(say \"hi\")", "(dash fast)"}),
              AllOf(HasSubstr("(turn 1)"), HasSubstr("(dash 0)"), HasSubstr("(say 1)"),
                    HasSubstr("self \"hi\")"), HasSubstr("(error illegal_command_form)")));
}

TEST_F(OnThePitch, APlayerSeesWhatTheRealServerShowedFromTheSamePlace) {
  player().position = {-7.1, -23.6};
  link_->Send("(change_view normal)");
  EXPECT_THAT(Cycle() + Cycle(),
              AllOf(HasSubstr("((f c t) 12.6 -56)"), HasSubstr("((g r) 64.1 22)"),
                    HasSubstr("((f p r t) 43.4 5)"), HasSubstr("((f b r 50) 84.8 48)"),
                    Not(HasSubstr("(g l)"))));
}

TEST_F(OnThePitch, TheRefereeCallsAGoalBetweenThePostsAndRestartsOutsideThem) {
  const auto call_for = [&](Point position, Point velocity) {
    pitch_.referee().PlayOn();
    pitch_.referee().NoteKick(player());
    pitch_.ball() = {Mover::kBall, position, velocity};
    Cycle();
    return pitch_.referee().mode();
  };
  EXPECT_EQ(call_for({52, 6}, {2, 0}), "goal_l_1");
  EXPECT_EQ(call_for({52, 8}, {2, 0}), "goal_kick_r");
  EXPECT_EQ(call_for({-52, 8}, {-2, 0}), "corner_kick_r");
  EXPECT_EQ(call_for({0, 33.5}, {0, 2}), "kick_in_r");
  for (int cycle = 0; cycle < 100; ++cycle) Cycle();
  EXPECT_EQ(pitch_.referee().mode(), "play_on");
}

}  // namespace
}  // namespace soccer
