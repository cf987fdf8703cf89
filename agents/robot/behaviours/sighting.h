#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/runtime/time.h"
#include "vision/detector.h"

namespace tandem::robot {

/// Where there is room to set a piece down.
struct FreeSpot {
  Eigen::Vector3d p_WS;          ///< On the surface, as that is described.
  std::optional<double> across;  ///< For a Hand, a line on which its fingers have room to open.
};

/// What an agent saw when it last looked at a place.
struct Sighting {
  Time time;
  std::vector<vision::Detection> pieces;  ///< The most central first. A bin's are not sought.
  std::vector<vision::Detection> around;  ///< Those just outside, if fingers might meet them.
  std::optional<FreeSpot> free_spot;
  /// Without depth, the pieces' heights are guesses, and each is known only to be somewhere on a
  /// ray from the camera.
  bool has_depth = false;
  Eigen::Vector3d p_WC = Eigen::Vector3d::Zero();  ///< The camera.
  double described_z = 0;                          ///< Of the surface.
  double surface_z = 0;                            ///< As depth shows it, or else as described.
  bool maybe_toppled = false;                      ///< Whether a piece may be lying on its side.
  bool cluttered = false;          ///< Whether there is something, and yet no piece to pick up.
  std::vector<std::string> zones;  ///< Away from the places: those on the way to its piece.
  Eigen::Vector2d v_W = Eigen::Vector2d::Zero();  ///< Of its pieces, on a belt.
};

}  // namespace tandem::robot
