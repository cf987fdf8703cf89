#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "agents/robot/behaviours/eyes.h"
#include "agents/robot/behaviours/manipulator.h"
#include "agents/robot/behaviours/recogniser.h"
#include "agents/robot/devices/reach.h"

namespace tandem::robot {

/// Looks at the tables outside every place, as far as one arm reaches. It goes by depth alone: by
/// colour, anything that lies on a real bench might pass for a piece. It uses fixed cameras alone.
class Scout {
 public:
  using Result = std::variant<Sighting, Failure>;

  /// `cell` has the agent's arm alone. All that it is given must outlive it.
  Scout(Agent& agent, Eyes& eyes, Manipulator& manipulator, const Cell& cell,
        Recogniser& recogniser);

  /// Gives one piece that the arm can fetch, if there is any. It swings the arm aside to see under
  /// it, and leaves it parked.
  Task<Result> FindStray();
  /// Gives a bare spot near the parking place, outside every zone, if there is one.
  Task<Result> FindRoom();

 private:
  struct Haul {
    std::vector<Sighting> plain;
    std::vector<Sighting> unclear;
  };

  Task<Outcome> Scan(Haul& haul);
  Task<> Sift(const vision::Frame& frame, const Table& table, Haul& haul);
  [[nodiscard]] std::vector<Eigen::VectorXd> FindVantages() const;
  [[nodiscard]] std::optional<Sighting> FindRoomIn(const vision::Frame& frame) const;
  [[nodiscard]] bool IsNearAPlace(const Eigen::Vector2d& p_WQ, double distance) const;

  Agent& agent_;
  Eyes& eyes_;
  Manipulator& manipulator_;
  const Cell& cell_;
  const Arm& arm_;
  Recogniser& recogniser_;
  const Reach& reach_;
  double spot_ = Place().spot;
  Eigen::AlignedBox2d bounds_ = BoundsOf(arm_.working_space);
};

}  // namespace tandem::robot
