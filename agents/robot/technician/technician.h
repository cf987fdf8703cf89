#pragma once

#include "agents/platform/agent_host.h"
#include "agents/platform/claim_client.h"
#include "agents/robot/cell/setup.h"
#include "agents/robot/devices/arm_link.h"
#include "arms/planner.h"

namespace tandem::robot {

/// Stands in for an arm's agent, does one chore, and stops the run. It reaches the arm as any agent
/// does, so the guard and the operator's confirmation apply on every driver.
///
/// Its last word is a JSON object: how the arm stands, any `calibration` as the text of its file,
/// and the `error` and `reason` of a failure.
class Technician final : public Participant {
 public:
  /// `outbox` must outlive it.
  Technician(Outbox& outbox, Chore chore);

  void TakeTurn(Time now, std::vector<Parcel> mail) override {
    host_.TakeTurn(now, std::move(mail));
  }
  [[nodiscard]] wire::Yield Status() const override { return host_.Status(); }
  [[nodiscard]] wire::Statement Close() override;

 private:
  using Result = ArmLink::Result;
  struct Links {
    Links(AgentHost& host, Agent& agent, const std::string& name);

    CallClient calls;
    ClaimClient claims;
    ArmLink arm;
  };

  Task<> Work();
  Task<Result> DoChore();
  Task<Result> MoveTo(Eigen::VectorXd q_goal);
  Task<Result> Calibrate();

  Chore chore_;
  const Arm& arm_;
  arms::Planner planner_;
  AgentHost host_;
  Agent& agent_;
  std::shared_ptr<Links> links_;  // Shared with the behaviour, which may be ended in mid-call.
  std::optional<vision::Calibration> calibration_;
  Result objection_ = Objection{"interrupted", "the run ended first"};
};

}  // namespace tandem::robot
