#include "agents/robot/devices/arm_service.h"

#include <gmock/gmock.h>

#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/runtime/random.h"
#include "arms/planner.h"
#include "sim/world.h"
#include "tests/support/cells.h"

namespace tandem::testing {
namespace {

using Eigen::Vector3d;
using ::testing::HasSubstr;
using wire::ArmRequest;

const Vector3d kOverExchange(0.1, 0.1, 0.1);

// The factory's arm1, served to a test that plays the hub.
class ServedArm : public ::testing::Test, public Outbox {
 protected:
  void Post(const std::string& /*from*/, const std::string& /*to*/, Parcel parcel) override {
    if (parcel.envelope.has_call())
      reply_.emplace().ParseFromString(parcel.envelope.call().payload());
    if (parcel.envelope.has_claim()) vacated_while_moving_ = arm_.state().moving;
  }
  [[nodiscard]] bool has_posted() const override { return reply_.has_value(); }

  void Tell(Parcel parcel, const std::string& from) {
    parcel.envelope.set_from(from);
    parcel.envelope.set_to("arm:arm1");
    service_.Receive(parcel.envelope);
    service_.Poll();
  }
  void Claim(wire::Claim::Kind kind) { Tell(Encode(kind, "exchange", "arm:arm1", 1), ""); }

  void Send(const ArmRequest& request, const std::string& from = "arm1") {
    reply_.reset();
    Parcel parcel;
    parcel.envelope.mutable_call()->set_payload(request.SerializeAsString());
    Tell(parcel, from);
  }

  ArmRequest MotionTo(const Vector3d& p_WT) {
    const auto plan = planner_.MoveTo(arm_.state().q_commanded, planner_.PostureAt(p_WT).value());
    const auto& trajectory = std::get<arms::Trajectory>(plan);
    const Eigen::MatrixXd& points = trajectory.control_points();
    ArmRequest request;
    request.set_command(ArmRequest::FOLLOW);
    request.mutable_trajectory()->set_knot_interval(trajectory.knot_interval());
    request.mutable_trajectory()->set_joints(points.rows());
    request.mutable_trajectory()->mutable_control_points()->Add(points.data(),
                                                                points.data() + points.size());
    return request;
  }

  void Step() {
    world_.Step();
    service_.Poll();
  }
  // The error of the refusal, or nothing.
  std::string Finish() {
    while (!reply_) Step();
    return reply_->refusal().error();
  }
  std::string MoveTo(const Vector3d& p_WT) {
    Send(MotionTo(p_WT));
    return Finish();
  }
  [[nodiscard]] double ZoneClearance() const {
    return Clearance(cell_.zones[0].outline, robot::Side::kOutside,
                     arm_.kinematics().Capsules(arm_.state().q), 1);
  }

  std::optional<wire::ArmReply> reply_;
  std::optional<bool> vacated_while_moving_;
  robot::Cell cell_ = Factory().world.cell;
  sim::World world_{cell_, 0, 1};
  sim::SimulatedArm& arm_ = world_.arms()[0];
  arms::Planner planner_{arm_.kinematics(), {}, cell_.arms[0].q_park};
  robot::ArmService service_{
      cell_.arms[0], {arm_.kinematics(), cell_.arms[0].working_space, cell_.zones}, arm_, *this};
};

TEST_F(ServedArm, EntersAZoneOnlyWithItsClaim) {
  EXPECT_EQ(MoveTo(kOverExchange), "zone_not_claimed");
  EXPECT_THAT(reply_->refusal().reason(), HasSubstr("the zone exchange"));
  EXPECT_EQ(world_.time(), Time::zero());

  Claim(wire::Claim::GRANT);
  EXPECT_EQ(MoveTo(kOverExchange), "");
  EXPECT_LT(ZoneClearance(), 0);
}

TEST_F(ServedArm, StaysInItsWorkingSpaceEvenWithEveryClaim) {
  Claim(wire::Claim::GRANT);
  EXPECT_EQ(MoveTo({0.1, -0.3, 0.2}), "outside_working_space");
}

TEST_F(ServedArm, NeverTrespassesWhateverItIsSent) {
  Random random(8, "targets");
  int refused = 0;
  for (int i = 0; i < 40; ++i) {
    const double heading = random.Uniform(0.5, 3.3);
    Send(MotionTo({0.62 + 0.55 * std::cos(heading), -0.2 + 0.55 * std::sin(heading), 0.2}));
    for (; !reply_; Step()) ASSERT_GT(ZoneClearance(), 0);
    refused += reply_->has_refusal() ? 1 : 0;
  }
  EXPECT_GT(refused, 5);
  EXPECT_LT(refused, 35);
}

TEST_F(ServedArm, GivesUpAReleasedClaimInMidMotionOnceItIsOut) {
  Claim(wire::Claim::GRANT);
  MoveTo(kOverExchange);
  Claim(wire::Claim::RELEASE);
  EXPECT_EQ(vacated_while_moving_, std::nullopt);

  Send(MotionTo({1.0, 0.2, 0.2}));
  while (!vacated_while_moving_) Step();
  EXPECT_TRUE(*vacated_while_moving_);
  EXPECT_GT(ZoneClearance(), 0);
  EXPECT_FALSE(service_.HoldsClaim("exchange"));
}

TEST_F(ServedArm, KeepsAReleasedClaimWhileItIsStillOnItsWayIn) {
  Claim(wire::Claim::GRANT);
  Send(MotionTo(kOverExchange));
  ASSERT_GT(ZoneClearance(), robot::Guard::kMargin);
  Claim(wire::Claim::RELEASE);
  Finish();
  EXPECT_TRUE(service_.HoldsClaim("exchange"));
}

TEST_F(ServedArm, RefusesATrajectoryBeyondTheLimitsOrThatIsMalformed) {
  ArmRequest request = MotionTo({1.0, 0.2, 0.2});
  wire::Trajectory& trajectory = *request.mutable_trajectory();
  trajectory.set_knot_interval(trajectory.knot_interval() / 2);
  Send(request);
  EXPECT_EQ(Finish(), "beyond_limits");

  trajectory.add_control_points(0);
  Send(request);
  EXPECT_EQ(Finish(), "bad_request");
}

TEST_F(ServedArm, ObeysOnlyItsOwnAgent) {
  Send(MotionTo({1.0, 0.2, 0.2}), "arm2");
  EXPECT_EQ(Finish(), "not_yours");
}

TEST_F(ServedArm, BrakesWhenItsAgentLeaves) {
  Send(MotionTo({1.1, 0, 0.2}));
  for (int i = 0; i < 50; ++i) Step();
  Tell(Encode(wire::Membership::AGENT_LEAVES), "arm1");
  while (arm_.state().moving) Step();
  EXPECT_EQ(arm_.state().ending, arms::Ending::kStopped);
  EXPECT_LT(arm_.kinematics().X_WT(arm_.state().q).translation().x(), 1.0);
}

}  // namespace
}  // namespace tandem::testing
