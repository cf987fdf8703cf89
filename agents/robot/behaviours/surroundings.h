#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/platform/call_client.h"
#include "agents/robot/behaviours/sighting.h"
#include "agents/robot/behaviours/sighting_display.h"
#include "agents/robot/cell/cell.h"
#include "vision/detector.h"

namespace tandem::robot {

/// The places that an arm serves, as its agent knows them: from the cameras' pixels alone.
class Surroundings {
 public:
  /// `cell` has the agent's arm alone. It, `agent`, `calls` and `publisher` must outlive it.
  Surroundings(const Agent& agent, CallClient& calls, const Cell& cell,
               std::unique_ptr<vision::Detector> detector, Publisher& publisher);

  /// Takes a frame, and makes it the sighting of `place`.
  /// @param for_room Whether observers are shown the free spot as well.
  Task<> Look(const Place& place, bool for_room);
  /// For a place that cannot be seen, or that the arm has just changed.
  void Forget(const Place& place);

  [[nodiscard]] const std::map<std::string, Sighting>& sightings() const { return sightings_; }

 private:
  // Adds them to `sighting` too.
  vision::Findings FindPieces(const vision::Frame& frame, const Place& place,
                              Sighting& sighting) const;

  const Agent& agent_;
  CallClient& calls_;
  const Cell& cell_;
  const arms::Tool& tool_;
  std::unique_ptr<vision::Detector> detector_;
  std::map<std::string, Sighting> sightings_;
  SightingDisplay display_;
};

}  // namespace tandem::robot
