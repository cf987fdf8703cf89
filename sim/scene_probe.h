#pragma once

#include <deque>
#include <map>

#include "agents/observation/probe.h"
#include "agents/observation/publisher.h"
#include "agents/robot/devices/arm_service.h"
#include "sim/piece_editor.h"
#include "sim/referee.h"
#include "sim/simulated_camera.h"

namespace tandem::sim {

/// Shows a simulated cell to observers, as the states in `scene.proto`, and takes their edits.
class SceneProbe final : public Probe {
 public:
  /// How often what moves is published, besides whenever the simulation stops for the agents.
  static constexpr Duration kPeriod = std::chrono::milliseconds(20);

  /// Everything that it is given must outlive it.
  SceneProbe(Publisher& publisher, World& world, Referee& referee,
             std::deque<robot::ArmService>& arms, const std::deque<SimulatedCamera>& cameras,
             Duration stall_warning);

  /// Call it after every step.
  void AfterStep();

  void Obey(const observed::Order& order) override;
  void Flush() override;

 private:
  // What those who are watching have been told already.
  struct Shown {
    bool plan = false;
    std::map<int, bool> at_rest;        // For each piece.
    std::map<std::size_t, int> frames;  // For each camera.
  };

  void ShowMotion();
  void ShowArms();
  void ShowPieces();
  void ShowScore();
  void ShowExposures();

  Publisher& publisher_;
  const World& world_;
  const Referee& referee_;
  std::deque<robot::ArmService>& arms_;
  const std::deque<SimulatedCamera>& cameras_;
  Duration stall_warning_;
  PieceEditor editor_;
  Shown shown_;
};

}  // namespace tandem::sim
