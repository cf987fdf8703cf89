#pragma once

#include <memory>

#include "sim/simulated_arm.h"

namespace tandem::sim {

/// A real arm in a cell that also has a simulation, where its twin follows its measured joints.
///
/// With virtual pieces the twin's tool does the gripping, and the twin's touch stops the real arm.
class Mirror final : public arms::ArmDriver {
 public:
  /// `real` and `twin` must outlive it.
  Mirror(arms::ArmDriver& real, SimulatedArm& twin, bool virtual_pieces);

  /// Its `q` is the twin's, and it is `moving` until the twin has caught up.
  [[nodiscard]] arms::ArmState State() override;
  [[nodiscard]] std::optional<std::string> Follow(arms::Trajectory trajectory,
                                                  arms::Until until) override;
  void Stop() override { real_.Stop(); }
  void Grip() override { gripping().Grip(); }
  void Release() override { gripping().Release(); }
  void Recover() override { real_.Recover(); }

  /// Call it before each step of the world.
  void BeforeStep();

 private:
  [[nodiscard]] arms::ArmDriver& gripping() const;
  [[nodiscard]] bool IsBehind(const Eigen::VectorXd& q_real) const;

  arms::ArmDriver& real_;
  SimulatedArm& twin_;
  bool virtual_pieces_;
  Eigen::VectorXd q_;  // Where the twin is told to be.
  Eigen::VectorXd v_;
  bool feels_ = false;  // For a virtual piece, in the present motion.
  bool touched_ = false;
};

}  // namespace tandem::sim
