#include "arms/franka/settings.h"

#include <cmath>

#include <fmt/core.h>

namespace tandem::arms::franka {

std::optional<std::string> FindBadSetting(const Settings& settings) {
  struct Bounded {
    const char* name;
    double value;
    double min;
    double max;
    const char* unit;
  };

  if (settings.address.empty()) return "the arm has no address";
  const auto& [mass, p_FC] = settings.payload;
  const double reach = std::sqrt(p_FC[0] * p_FC[0] + p_FC[1] * p_FC[1] + p_FC[2] * p_FC[2]);
  for (const auto& [name, value, min, max, unit] : std::initializer_list<Bounded>{
           {"the payload's mass", mass, 0, 3, "kg"},
           {"the payload's distance from the flange", reach, 0, 1, "m"},
           {"the collision force", settings.collision_force, 1, 100, "N"},
           {"the collision torque", settings.collision_torque, 1, 100, "Nm"},
           {"the contact force", settings.contact_force, 0.1, 100, "N"},
           {"the vacuum", settings.vacuum, 1e3, 100e3, "Pa"},
           {"the time for a seal", settings.seal_time, 0.01, 10, "s"},
           {"the grip force", settings.grip_force, 1, 140, "N"},
           {"the Hand's opening", settings.opening, 0.005, 0.08, "m"}}) {
    if (value >= min && value <= max) continue;
    return fmt::format("{0} must be from {1} to {2} {4}, not {3} {4}", name, min, max, value, unit);
  }
  if (settings.contact_force >= settings.collision_force) {
    return fmt::format("the contact force of {} N must be less than the collision force of {} N",
                       settings.contact_force, settings.collision_force);
  }
  if (settings.automatic_recoveries < 0) return "the number of automatic recoveries is negative";
  return std::nullopt;
}

}  // namespace tandem::arms::franka
