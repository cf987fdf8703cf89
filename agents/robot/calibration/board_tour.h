#pragma once

#include <optional>
#include <vector>

#include "agents/robot/calibration/tour.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/guard.h"
#include "agents/runtime/random.h"
#include "arms/planner.h"
#include "vision/calibrate/board.h"

namespace tandem::robot {

/// Plans the motions in which an arm shows a camera the board on its tool: over the places that
/// the camera sees, at many heights and tilts. The board is mounted as `BoardOnTool` says. Each
/// motion keeps it clear of the furniture and of the arm, and keeps both out of every zone.
class BoardTour final : public Tour {
 public:
  /// `camera` need only be roughly right.
  BoardTour(const Cell& cell, const Arm& arm, const Camera& camera, const vision::Board& board,
            const arms::Posture& q_start);

  [[nodiscard]] std::optional<arms::Trajectory> Next(const arms::Posture& q_from) override;
  [[nodiscard]] std::optional<arms::Trajectory> Back(const arms::Posture& q_from) const override {
    return WayTo(q_from, q_start_);
  }
  [[nodiscard]] Eigen::Isometry3d BearerAt(const arms::Posture& q) const override {
    return kinematics().X_WT(q);
  }

  /// What the board would touch, or come too near, if there is anything.
  [[nodiscard]] std::optional<std::string> HindranceAt(const arms::Posture& q) const;

  [[nodiscard]] const arms::Kinematics& kinematics() const { return planner_.kinematics(); }

 private:
  [[nodiscard]] std::optional<Eigen::VectorXd> DrawPosture();
  [[nodiscard]] std::vector<arms::LinkCapsule> RimAt(const arms::Posture& q) const;
  // How far the board is in a zone, or out of the working space.
  [[nodiscard]] double TrespassAt(const arms::Posture& q) const;
  [[nodiscard]] bool ShowsBoard(const arms::Posture& q) const;
  [[nodiscard]] std::optional<arms::Trajectory> WayTo(const arms::Posture& q_from,
                                                      const arms::Posture& q_goal) const;

  Arm arm_;
  Eigen::VectorXd q_start_;
  vision::CameraModel camera_;
  vision::Board board_;
  std::vector<Zone> zones_;
  std::vector<arms::Obstacle> furniture_;
  arms::Planner planner_;
  Guard guard_;
  Eigen::AlignedBox3d stage_;  // Where the middle of the board is shown.
  Random random_{0, "board tour"};
};

}  // namespace tandem::robot
