#pragma once

#include "agents/robot/devices/guard.h"
#include "scenarios/launcher/reader/problems.h"

namespace tandem::launcher {

/// Finds what is wrong with an arm's place in a cell. Each is given the setting to blame.
class ArmChecks {
 public:
  /// `cell` has the arms that came before. All three must outlive the checks.
  ArmChecks(const robot::Arm& arm, const robot::Cell& cell, Problems& problems);

  void CheckBase(const Setting& at);
  void CheckPark(const Setting& park);
  /// That it can reach all of `place` from inside its working space, and see it.
  void CheckPlace(const robot::Place& place, const Setting& item);
  /// That it can meet the other arms only within zones.
  void CheckNeighbours(const Setting& working_space);

 private:
  bool CheckReach(const robot::Place& place, const Setting& item);
  void CheckSight(const robot::Place& place, const Setting& item);
  void CheckWay(const robot::Place& place, const Setting& item);
  void CheckBelt(const robot::Place& place, const Setting& item);

  const robot::Arm& arm_;
  const robot::Cell& cell_;
  Problems& problems_;
  robot::Guard guard_;
  arms::Planner planner_;
  std::vector<arms::Obstacle> obstacles_;
};

}  // namespace tandem::launcher
