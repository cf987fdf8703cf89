#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/robot/behaviours/eyes.h"
#include "agents/robot/behaviours/recogniser.h"
#include "agents/robot/behaviours/sighting.h"
#include "agents/robot/behaviours/sighting_display.h"
#include "agents/robot/cell/cell.h"
#include "vision/detector.h"

namespace tandem::robot {

/// The places that an arm serves, as its agent knows them: from the cameras' pixels alone.
class Surroundings {
 public:
  /// `cell` has the agent's arm alone. All that it is given must outlive it.
  Surroundings(Agent& agent, Eyes& eyes, const Cell& cell, Recogniser& recogniser,
               Publisher& publisher);

  /// Takes a frame, and makes it the sighting of `place`. Says whether the frame was fit for that.
  /// @param for_room Whether observers are shown the free spot as well.
  Task<bool> Look(const Place& place, bool for_room);
  /// For what has been seen by other means.
  void Remember(const Place& place, Sighting sighting) {
    sightings_.insert_or_assign(place.name, std::move(sighting));
  }
  /// For a place that cannot be seen, or that the arm has just changed.
  void Forget(const Place& place);

  [[nodiscard]] const std::map<std::string, Sighting>& sightings() const { return sightings_; }
  /// The last look at each place, even if the arm has since come to hide it.
  [[nodiscard]] const std::map<std::string, Sighting>& last_sightings() const { return last_; }

 private:
  // Adds them to `sighting` too.
  Task<vision::Findings> FindPieces(const vision::Frame& frame, const Place& place,
                                    Sighting& sighting);

  Agent& agent_;
  Eyes& eyes_;
  const Cell& cell_;
  const arms::Tool& tool_;
  Recogniser& recogniser_;
  std::map<std::string, Sighting> sightings_;
  std::map<std::string, Sighting> last_;
  SightingDisplay display_;
};

}  // namespace tandem::robot
