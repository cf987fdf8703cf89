#include "agents/robot/technician/technician.h"

#include <nlohmann/json.hpp>

#include "agents/robot/calibration/camera_calibration.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"
#include "agents/runtime/basic_behaviours.h"
#include "vision/calibration_file.h"

namespace tandem::robot {

Technician::Links::Links(AgentHost& host, Agent& agent, const std::string& name)
    : calls(host, agent), claims(host, agent, ArmAddress(name)), arm(calls, name) {}

Technician::Technician(Outbox& outbox, Chore chore)
    : chore_(std::move(chore)),
      arm_(chore_.cell.arms.at(0)),
      planner_(KinematicsOf(arm_), FurnitureOf(chore_.cell), arm_.q_park, arm_.speed),
      host_(outbox, /*seed=*/0),
      agent_(host_.Spawn(arm_.agent)),
      links_(std::make_shared<Links>(host_, agent_, arm_.name)) {
  agent_.Add<OneShot>("the chore", [this, links = links_](Behaviour&) { return Work(); });
}

Task<> Technician::Work() {
  objection_ = co_await DoChore();
  agent_.StopRun();
}

Task<Technician::Result> Technician::DoChore() {
  using Kind = Chore::Kind;
  if (chore_.kind == Kind::kRecover) co_return co_await links_->arm.Recover();
  Result read = co_await links_->arm.Read();
  if (read || chore_.kind == Kind::kRead) co_return read;
  if (chore_.kind == Kind::kGrip) {
    const Result gripped = co_await links_->arm.Grip();
    if (gripped || links_->arm.state().holding) co_return gripped;
    co_return Objection{"missed_grasp", "the tool got no hold"};
  }
  if (chore_.kind == Kind::kLetGo) co_return co_await links_->arm.Release();

  // This waits for the operator, so that the motion is planned from where they have left the arm.
  if (Result ready = co_await links_->arm.Recover()) co_return ready;
  for (const std::string& zone : chore_.claims) co_await links_->claims.Claim(zone);
  if (chore_.kind == Kind::kCalibrate) co_return co_await Calibrate();
  if (chore_.kind == Kind::kPark) co_return co_await MoveTo(arm_.q_park);
  std::optional<arms::Heading> heading;
  if (chore_.yaw) heading = {*chore_.yaw};
  const std::optional<Eigen::VectorXd> q_goal = planner_.PostureAt(chore_.p_WT, heading);
  if (!q_goal) co_return Objection{"out_of_reach", "the tool cannot point down at that place"};
  co_return co_await MoveTo(*q_goal);
}

Task<Technician::Result> Technician::MoveTo(Eigen::VectorXd q_goal) {
  const arms::Plan plan = planner_.MoveTo(links_->arm.state().q_commanded, q_goal);
  if (const auto* refusal = std::get_if<arms::Refusal>(&plan)) co_return ObjectionTo(*refusal);
  co_return co_await links_->arm.Travel(std::get<arms::Trajectory>(plan));
}

Task<Technician::Result> Technician::Calibrate() {
  const auto fit = co_await CalibrateCamera(chore_, agent_, links_->calls, links_->arm);
  if (const auto* objection = std::get_if<Objection>(&fit)) co_return *objection;
  calibration_ = std::get<vision::Calibration>(fit);
  co_return std::nullopt;
}

wire::Statement Technician::Close() {
  nlohmann::ordered_json findings = {{"arm", arm_.name}};
  if (const arms::ArmState& state = links_->arm.state(); state.q.size() > 0) {
    const Eigen::Isometry3d X_WT = planner_.kinematics().X_WT(state.q);
    const Eigen::Vector3d p_WT = X_WT.translation();
    const Eigen::Quaterniond R_WT(X_WT.linear());
    findings["q"] = std::vector(state.q.begin(), state.q.end());
    findings["position"] = std::vector(p_WT.begin(), p_WT.end());
    findings["quaternion_wxyz"] = {R_WT.w(), R_WT.x(), R_WT.y(), R_WT.z()};
    findings["holding"] = state.holding;
  }
  if (calibration_) {
    findings["calibration"] = vision::ToYaml(*calibration_);
    findings["calibration_error"] = calibration_->error.value();
  }
  if (objection_) {
    findings["error"] = objection_->error;
    findings["reason"] = objection_->reason;
  }
  wire::Statement statement;
  statement.set_result(findings.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return statement;
}

}  // namespace tandem::robot
