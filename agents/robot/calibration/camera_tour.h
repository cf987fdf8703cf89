#pragma once

#include "agents/robot/calibration/tour.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/guard.h"
#include "agents/runtime/random.h"
#include "vision/calibrate/board.h"

namespace tandem::robot {

/// Plans the motions in which an arm has the camera that rides on it look at a board on the table,
/// from many sides and distances. Each keeps the arm out of every zone.
class CameraTour final : public Tour {
 public:
  /// `cell` says where the board lies. That and `camera` need only be roughly right.
  CameraTour(const Cell& cell, const Arm& arm, const Camera& camera, const vision::Board& board,
             const arms::Posture& q_start);

  [[nodiscard]] std::optional<arms::Trajectory> Next(const arms::Posture& q_from) override;
  [[nodiscard]] std::optional<arms::Trajectory> Back(const arms::Posture& q_from) const override {
    return WayTo(q_from, q_start_);
  }
  [[nodiscard]] Eigen::Isometry3d BearerAt(const arms::Posture& q) const override;

 private:
  [[nodiscard]] std::optional<Eigen::VectorXd> DrawPosture();
  [[nodiscard]] std::optional<arms::Trajectory> WayTo(const arms::Posture& q_from,
                                                      const arms::Posture& q_goal) const;

  Camera camera_;
  Eigen::VectorXd q_start_;
  Place sheet_;
  Eigen::Isometry3d X_WB_;  // The board.
  arms::Planner planner_;
  Guard guard_;
  Random random_{0, "camera tour"};
};

}  // namespace tandem::robot
