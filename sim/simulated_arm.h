#pragma once

#include <memory>
#include <optional>
#include <string>

#include "agents/robot/cell/cell.h"
#include "arms/driver.h"
#include "sim/gripper.h"

namespace tandem::sim {

/// The driver of an arm in Bullet. Like a real one, it refuses a trajectory beyond the arm's
/// limits.
class SimulatedArm final : public arms::ArmDriver {
 public:
  /// `physics` must outlive it.
  SimulatedArm(Physics& physics, int number, const robot::Arm& arm);

  [[nodiscard]] arms::ArmState State() override;
  [[nodiscard]] std::optional<std::string> Follow(arms::Trajectory trajectory,
                                                  arms::Until until) override;
  void Stop() override { Brake(arms::Ending::kStopped); }
  void Grip() override;
  void Release() override;
  void Recover() override;

  /// Has the joints be at `q` after the next step, with no check: for an arm that something else
  /// controls, such as an emulated control box.
  void Servo(const Eigen::VectorXd& q);

  /// Faults. The first stops it as quickly as its limits allow, until it is told to recover.
  void TripReflex();
  void MissNextGrip() { misses_grip_ = true; }
  /// Where the tool's tip is bound, while it goes to pick something up.
  [[nodiscard]] std::optional<Eigen::Vector3d> PickGoal() const;

  void BeforeStep();
  void AfterStep();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const arms::Kinematics& kinematics() const { return kinematics_; }
  [[nodiscard]] const arms::ArmState& state() const { return state_; }
  [[nodiscard]] bool busy() const { return state_.moving || tool_->busy() || servoed_; }
  [[nodiscard]] const SimulatedTool& tool() const { return *tool_; }
  /// The tool if it is a Hand, for what `Grip` and `Release` cannot ask of one. Otherwise null.
  [[nodiscard]] Gripper* hand() { return dynamic_cast<Gripper*>(tool_.get()); }
  /// Nothing unless the tool is a Hand.
  [[nodiscard]] std::optional<double> finger_width() const;
  /// The id of the piece that the tool holds.
  [[nodiscard]] std::optional<int> held_piece() const;
  [[nodiscard]] bool ReachesInto(const Eigen::AlignedBox3d& space) const;

 private:
  void Brake(arms::Ending why);
  void ReadTool();

  std::string name_;
  arms::Kinematics kinematics_;
  double span_ = kinematics_.Span();
  Articulation body_;
  std::unique_ptr<SimulatedTool> tool_;
  arms::ArmState state_;
  Eigen::VectorXd v_commanded_;
  std::optional<arms::Trajectory> trajectory_;
  arms::Until until_ = arms::Until::kEnd;
  bool misses_grip_ = false;
  bool servoed_ = false;  // From `Servo` until the joints have come to rest.
};

/// Whether joint speeds `v` at `q` carry the tool's tip forward along its axis. A motion may begin
/// by leaving a surface, and that touch must not end it.
[[nodiscard]] bool IsPressing(const arms::Kinematics& arm, const Eigen::VectorXd& q,
                              const Eigen::VectorXd& v);

}  // namespace tandem::sim
