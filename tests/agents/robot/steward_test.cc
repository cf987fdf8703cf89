#include "agents/robot/real/steward.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "agents/platform/codec.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"
#include "arms/planner.h"
#include "tests/support/cells.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Order = observed::Order;

// An arm that does as it is told, and arrives or halts when the test says.
struct PuppetArm final : arms::ArmDriver {
  arms::ArmState State() override { return state; }
  std::optional<std::string> Follow(arms::Trajectory trajectory, arms::Until) override {
    q_goal = trajectory.q_end();
    state.moving = true;
    state.ending = arms::Ending::kArrived;
    return std::nullopt;
  }
  void Stop() override { state.braking = state.moving; }
  void Grip() override { state.holding = true; }
  void Release() override { state.holding = false; }
  void Recover() override { state.fault = lasting_fault; }

  void ComeToRest() {
    if (state.braking) state.ending = arms::Ending::kStopped;
    if (!state.braking) state.q = state.q_commanded = q_goal;
    state.moving = state.braking = false;
  }

  arms::ArmState state;
  Eigen::VectorXd q_goal;
  std::optional<arms::Fault> lasting_fault;
};

// The factory with three real arms. The test is the hub, the agents and the operator.
class RealCell : public ::testing::Test, public Outbox {
 protected:
  RealCell() {
    for (const robot::Arm& arm : setup_.cell.arms) {
      setup_.drives.push_back({arm.name, {.address = "127.0.0.9"}});
    }
    setup_.confirmed = true;
  }
  ~RealCell() override {
    for (PuppetArm* arm : arms_) arm->state.moving = false;
  }

  void Open() {
    std::vector<std::unique_ptr<arms::ArmDriver>> drivers;
    for (const robot::Arm& arm : setup_.cell.arms) {
      auto puppet = std::make_unique<PuppetArm>();
      puppet->state = {.q = arm.q_park, .q_commanded = arm.q_park};
      arms_.push_back(puppet.get());
      drivers.push_back(std::move(puppet));
    }
    steward_.emplace(*this, setup_, std::move(drivers));
  }

  void Post(const std::string& from, const std::string& /*to*/, Parcel parcel) override {
    if (parcel.envelope.has_line()) told_ += parcel.envelope.line().text();
    if (!parcel.envelope.has_call()) return;
    wire::ArmReply reply;
    reply.ParseFromString(parcel.envelope.call().payload());
    replies_.push_back(reply.has_refusal() ? reply.refusal().error() : "done by " + from);
  }
  [[nodiscard]] bool has_posted() const override { return false; }

  void Tell(Parcel parcel, const std::string& from, const std::string& to) {
    parcel.envelope.set_from(from);
    parcel.envelope.set_to(to);
    steward_->TakeTurn(now_, {parcel});
  }

  void Call(const std::string& agent, const std::string& service, const std::string& payload) {
    Parcel parcel;
    parcel.envelope.mutable_call()->set_payload(payload);
    Tell(parcel, agent, service);
  }

  void Command(int arm, wire::ArmRequest::Command command, wire::ArmRequest request = {}) {
    request.set_command(command);
    const std::string& name = setup_.cell.arms[arm].name;
    Call(name, robot::ArmAddress(name), request.SerializeAsString());
  }

  void Move(int arm, const Eigen::Vector3d& p_WT) {
    const robot::Arm& described = setup_.cell.arms[arm];
    const arms::Planner planner(KinematicsOf(described), {}, described.q_park);
    const auto way = std::get<arms::Trajectory>(
        planner.MoveTo(arms_[arm]->state.q_commanded, planner.PostureAt(p_WT).value()));
    wire::ArmRequest request;
    request.mutable_trajectory()->set_knot_interval(way.knot_interval());
    request.mutable_trajectory()->set_joints(way.dof());
    for (const double angle : way.control_points().reshaped()) {
      request.mutable_trajectory()->add_control_points(angle);
    }
    Command(arm, wire::ArmRequest::FOLLOW, request);
  }
  void MoveFirst() { Move(0, {0.88, 0.22, 0.1}); }
  void MoveThird() { Move(2, {0.22, 0.88, 0.1}); }

  void Say(Order::Word word) {
    Order order;
    order.set_word(word);
    steward_->Heed(order);
  }

  void LetArmsRest() {
    for (PuppetArm* arm : arms_) {
      if (arm->state.moving) arm->ComeToRest();
    }
    steward_->Advance(now_ += 100ms);
  }

  [[nodiscard]] std::string Question() const { return steward_->Status().question(); }

  robot::WorldSetup setup_ = Factory().world;
  std::vector<PuppetArm*> arms_;
  std::optional<robot::Steward> steward_;
  Time now_{};
  std::vector<std::string> replies_;
  std::string told_;
};

TEST_F(RealCell, MovesNothingUntilTheOperatorConfirms) {
  setup_.confirmed = false;
  Open();
  MoveFirst();
  Command(2, wire::ArmRequest::GRIP);
  EXPECT_THAT(Question(), HasSubstr("Real arms will move: arm1 at 127.0.0.9"));
  EXPECT_FALSE(arms_[0]->state.moving);
  EXPECT_FALSE(arms_[2]->state.holding);
  Say(Order::GO_AHEAD);
  EXPECT_TRUE(arms_[0]->state.moving);
  EXPECT_EQ(Question(), "");
}

TEST_F(RealCell, APauseBrakesEveryArmKeepsTheGripAndNeedsConfirmingEvenAfterYes) {
  Open();
  Command(0, wire::ArmRequest::GRIP);
  MoveFirst();
  MoveThird();
  Say(Order::BRAKE);
  EXPECT_TRUE(arms_[0]->state.braking && arms_[2]->state.braking);
  LetArmsRest();
  EXPECT_TRUE(arms_[0]->state.holding);

  MoveFirst();
  EXPECT_FALSE(arms_[0]->state.moving);
  EXPECT_THAT(Question(), HasSubstr("The run was paused."));
  Say(Order::GO_AHEAD);
  EXPECT_TRUE(arms_[0]->state.moving);
}

TEST_F(RealCell, AsksNobodyToComeNearWhileAnArmIsStillBraking) {
  Open();
  MoveFirst();
  Say(Order::BRAKE);
  MoveThird();
  EXPECT_EQ(Question(), "");
  LetArmsRest();
  EXPECT_NE(Question(), "");
}

TEST_F(RealCell, StopsAllWhenAnAgentLeavesPlansAreReloadedOrTheHubGoesSilent) {
  Open();
  Order reload;
  reload.mutable_edit()->mutable_reload();
  const std::map<std::string, std::function<void()>> causes = {
      {"has left", [&] { Tell(Encode(wire::Membership::AGENT_LEAVES), "arm2", ""); }},
      {"reloaded", [&] { steward_->Heed(reload); }},
      {"silent", [&] { steward_->NoteSilence(1100ms); }}};
  MoveFirst();
  for (const auto& [reason, cause] : causes) {
    steward_->NoteSilence(900ms);
    EXPECT_FALSE(arms_[0]->state.braking);
    cause();
    EXPECT_TRUE(arms_[0]->state.braking) << reason;
    LetArmsRest();
    MoveFirst();
    EXPECT_THAT(Question(), HasSubstr(reason));
    Say(Order::GO_AHEAD);
  }
}

TEST_F(RealCell, AFaultReachesThePlanAndTheOperatorAndIsAskedAboutUntilItIsCleared) {
  Open();
  MoveFirst();
  MoveThird();
  arms_[0]->state.moving = false;
  arms_[0]->state.fault = arms_[0]->lasting_fault = {"user_stop", "release it"};
  steward_->Advance(now_ += 10ms);
  EXPECT_THAT(replies_, ElementsAre("user_stop"));
  EXPECT_EQ(told_, "user_stop: release it");
  EXPECT_TRUE(arms_[2]->state.braking);
  LetArmsRest();

  replies_.clear();
  Command(0, wire::ArmRequest::RECOVER);
  Say(Order::GO_AHEAD);
  EXPECT_THAT(Question(), HasSubstr("arm1 has the fault user_stop"));
  EXPECT_THAT(replies_, IsEmpty());
  arms_[0]->lasting_fault.reset();
  Say(Order::GO_AHEAD);
  EXPECT_THAT(replies_, ElementsAre("done by arm:arm1"));
}

TEST_F(RealCell, AMotionPlannedBeforeTheArmWasMovedByHandIsNotMade) {
  setup_.confirmed = false;
  Open();
  MoveFirst();
  arms_[0]->state.q_commanded[0] += 0.01;
  Say(Order::GO_AHEAD);
  EXPECT_THAT(replies_, ElementsAre("interrupted"));
  EXPECT_FALSE(arms_[0]->state.moving);
}

TEST_F(RealCell, TheGuardKeepsARealArmOutOfAZoneThatItHasNotClaimed) {
  Open();
  Move(0, {0.1, 0.1, 0.1});
  EXPECT_THAT(replies_, ElementsAre("zone_not_claimed"));
}

TEST_F(RealCell, InStepsEachConfirmationAllowsOneMotion) {
  setup_.steps = true;
  Open();
  MoveFirst();
  MoveThird();
  EXPECT_THAT(Question(), HasSubstr("arm1 is to move its tool from (0.520, 0.140, 0.200) to"));
  Say(Order::GO_AHEAD);
  EXPECT_TRUE(arms_[0]->state.moving);
  EXPECT_FALSE(arms_[2]->state.moving);
  LetArmsRest();
  EXPECT_THAT(Question(), HasSubstr("arm3 is to move"));
}

TEST_F(RealCell, AFullBinIsEmptiedByTheOperator) {
  Open();
  wire::AttendantRequest request;
  request.set_place("a_circle");
  Call("arm1", robot::kAttendantAddress, request.SerializeAsString());
  EXPECT_THAT(Question(), HasSubstr("Empty the bin a_circle."));
  EXPECT_THAT(replies_, IsEmpty());
  Say(Order::GO_AHEAD);
  EXPECT_THAT(replies_, ElementsAre("done by cell:attendant"));
}

TEST_F(RealCell, AMessageToTheAttendantIsNoRequestAndStopsNoArm) {
  Open();
  MoveFirst();
  Tell(Encode(MakeMessage(robot::kAttendantAddress, "tell", Literal("hello"))), "arm1",
       robot::kAttendantAddress);
  EXPECT_FALSE(arms_[0]->state.braking);
  LetArmsRest();
  EXPECT_EQ(Question(), "");
}

TEST_F(RealCell, CountsWhatTheToolAndCameraConfirmedAndSaysThatNoRefereeDid) {
  setup_.pieces = 2;
  Open();
  MoveFirst();  // Over the bin for circles.
  LetArmsRest();
  for (const char* shape : {"hexagon", "circle", "square"}) {
    EXPECT_FALSE(steward_->Status().finished());
    wire::ArmRequest request;
    request.mutable_label()->set_shape(shape);
    Command(0, wire::ArmRequest::GRIP, request);
    if (request.label().shape() == "hexagon") arms_[0]->state.holding = false;
    steward_->Advance(now_ += 2s);
    Command(0, wire::ArmRequest::RELEASE);
  }
  EXPECT_TRUE(steward_->Status().finished());
  const auto report = nlohmann::json::parse(steward_->Close().result());
  EXPECT_EQ(report["referee"], false);
  for (const char* count : {"sorted", "missorted", "dropped"}) EXPECT_EQ(report[count], 1) << count;
}

}  // namespace
}  // namespace tandem::testing
