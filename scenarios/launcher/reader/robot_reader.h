#pragma once

#include <map>
#include <string>

#include "arms/model.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// Reads the key `robot` of arms: a URDF file with its meshes, and what the scenario adds to it.
class RobotReader {
 public:
  /// `installation` must outlive it.
  explicit RobotReader(const Installation& installation) : installation_(installation) {}

  [[nodiscard]] const arms::ArmModel& Read(const Setting& setting);

 private:
  const Installation& installation_;
  std::map<std::string, arms::ArmModel> known_;  // By all that it was read from.
};

}  // namespace tandem::launcher
