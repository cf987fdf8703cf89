#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "agents/project/extensions.h"
#include "arms/driver.h"
#include "arms/kinematics.h"
#include "vision/detector.h"
#include "vision/shape.h"

// What a library can add for a cell's scenario to name, besides actions and behaviours.
namespace tandem::robot {

/// Is given the shapes that the agent knows, and again whenever it is taught another.
using MakeDetector =
    std::function<std::unique_ptr<vision::Detector>(const std::vector<vision::Shape>& shapes)>;

/// For an agent's `detector: name`.
inline void AddDetector(Extensions& extensions, const std::string& name, MakeDetector make) {
  extensions.Offer(name, std::move(make));
}

/// What the scenario says of an arm.
struct DriverSetup {
  std::string address;     ///< Its `address` as written, or empty if it has none.
  arms::Kinematics arm;    ///< With its base's pose and its tool.
  Eigen::VectorXd q_park;  ///< The posture in which it waits.
};

/// Is called in a process of its own, where the driver then runs in wall time. If that process dies
/// or hangs, or this throws, every arm stops and the run ends.
using MakeDriver = std::function<std::unique_ptr<arms::ArmDriver>(const DriverSetup& setup)>;

/// For an arm's `driver: name`.
inline void AddDriver(Extensions& extensions, const std::string& name, MakeDriver make) {
  extensions.Offer(name, std::move(make));
}

}  // namespace tandem::robot
