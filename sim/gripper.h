#pragma once

#include <vector>

#include "arms/hand.h"
#include "sim/simulated_tool.h"

namespace tandem::sim {

/// The Hand on an arm. Nothing joins a piece to it: two springy pads squeeze the piece, and
/// friction does the rest. It starts open.
///
/// The real fingers share one stiff drive. So these are not bodies of their own, but shapes that
/// are moved about on the tool's link, and they stop when what they press on pushes back enough.
class Gripper final : public SimulatedTool {
 public:
  /// `physics` and `arm` must outlive it.
  Gripper(Physics& physics, Articulation& arm, const arms::Tool& tool);
  ~Gripper() override;

  void Grip() override { Grasp(arms::hand::kSpeed, tool_.max_force); }
  void Release() override { MoveTo(arms::hand::kOpening, arms::hand::kSpeed); }
  void Update() override;
  [[nodiscard]] bool busy() const override { return moving_; }

  /// Closes until the fingers meet, or press with `force` newtons, which they then keep up.
  /// A `speed` is that of the width, and is kept within the Hand's range.
  void Grasp(double speed, double force);
  /// Gives up any grasp, and goes to `width`, or as near as what is in the way allows.
  void MoveTo(double width, double speed);
  /// Halts the fingers. A piece that is held stays so.
  void Stop() { moving_ = false; }

  /// The gap between the fingers: up to 3 mm less than a held piece, since the pads give.
  [[nodiscard]] double width() const { return width_; }

 private:
  struct Contact {
    const btCollisionObject* other;
    btVector3 p_HC;
    btVector3 normal_H;  // The way in which it pushes the Hand.
    double gap;
    double force;
  };

  // What the two fingers feel on their pads, or on their backs.
  struct Pressure {
    double force = 0;                            // On the one that feels more.
    double depth = 0;                            // Of the deepest dent.
    const btCollisionObject* on_both = nullptr;  // What both press on, if that is one thing.
  };

  [[nodiscard]] bool IsTipTouching() const override;
  // `visit` is given the point, the other body, and whether the Hand is the first of the two.
  template <class Visit>
  void ForEachContact(const Visit& visit) const;
  [[nodiscard]] std::vector<Contact> Contacts() const;
  [[nodiscard]] Pressure Feel(bool on_pads) const;
  void Start(double width, double speed, double force);
  void Advance();
  void TurnAnchors();
  void AddFingers();
  void RemoveFingers();

  arms::Tool tool_;
  btConvexHullShape finger_;
  double width_ = arms::hand::kOpening;
  double target_ = arms::hand::kOpening;
  double speed_ = 0;
  double force_ = 0;
  bool moving_ = false;
  bool grasping_ = false;
};

}  // namespace tandem::sim
