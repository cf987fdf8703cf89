#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/publisher.h"
#include "agents/robot/behaviours/sighting.h"
#include "agents/robot/cell/cell.h"
#include "vision/detector.h"

namespace tandem::robot {

/// Tells observers what an agent made of the last frame that it took with each camera.
class SightingDisplay {
 public:
  /// What was found at one place.
  struct Look {
    const Place* place;  ///< It must outlive the display.
    vision::CameraModel camera;
    vision::Findings findings;
    std::optional<Eigen::Vector3d> free_spot;  ///< Only if room was wanted.
  };

  /// `publisher` must outlive it.
  SightingDisplay(Publisher& publisher, std::string agent)
      : publisher_(publisher), agent_(std::move(agent)) {}

  /// Looks through one camera at one instant share their picture, so they are shown together.
  void Add(Time time, Look look);

  /// For a place whose pieces are real, so that no simulation shows them.
  void ShowPieces(const Place& place, const Sighting& sighting, const cv::Mat3b& picture,
                  const std::vector<vision::Shape>& shapes);
  void HidePieces(const Place& place);

 private:
  struct Looks {
    Time time{};
    std::vector<Look> looks;
  };

  void Show(const std::string& camera, const Looks& looks);

  Publisher& publisher_;
  std::string agent_;
  std::map<std::string, Looks> latest_;  // By camera.
};

}  // namespace tandem::robot
