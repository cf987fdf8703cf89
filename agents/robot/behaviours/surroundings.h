#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/platform/call_client.h"
#include "agents/robot/behaviours/sighting_display.h"
#include "agents/robot/cell/cell.h"
#include "vision/detector.h"

namespace tandem::robot {

/// What an agent saw when it last looked at a place.
struct Sighting {
  Time time;
  std::vector<vision::Detection> pieces;     ///< The most central first. A bin's are not sought.
  std::optional<Eigen::Vector3d> free_spot;  ///< On the surface.
};

/// The places that an arm serves, as its agent knows them: from the cameras' pixels alone.
class Surroundings {
 public:
  /// `agent`, `calls` and `publisher` must outlive it.
  Surroundings(const Agent& agent, CallClient& calls, std::unique_ptr<vision::Detector> detector,
               Publisher& publisher)
      : agent_(agent),
        calls_(calls),
        detector_(std::move(detector)),
        display_(publisher, agent.name()) {}

  /// Takes a frame, and makes it the sighting of `place`.
  /// @param for_room Whether observers are shown the free spot as well.
  Task<> Look(const Place& place, bool for_room);
  /// For a place that cannot be seen, or that the arm has just changed.
  void Forget(const Place& place) { sightings_.erase(place.name); }

  [[nodiscard]] const std::map<std::string, Sighting>& sightings() const { return sightings_; }

 private:
  const Agent& agent_;
  CallClient& calls_;
  std::unique_ptr<vision::Detector> detector_;
  std::map<std::string, Sighting> sightings_;
  SightingDisplay display_;
};

}  // namespace tandem::robot
