#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agents/robot/cell/cell.h"

// What can be made to go wrong in a run. The launcher, the simulation and the viewer share it.
namespace tandem::robot {

struct FaultKind {
  enum class Id : std::uint8_t {
    kKill,
    kSlowLink,
    kCutLink,
    kMissedGrasp,
    kDroppedPiece,
    kMovedPiece,
    kTakenPiece,
    kReflex,
    kTouchingPieces,
    kUnknownPiece,
    kNoisyFrame,
    kLateFrame,
    kBlankFrame,
  };
  enum class Target : std::uint8_t { kAgent, kArm, kPlace, kFeeder, kCamera };

  Id id;
  std::string_view name;
  Target target;
  std::string_view summary;
  double lasts = 0;  ///< Seconds, unless the user says. Zero if it has no such setting.
  double delay = 0;  ///< Likewise.
};

inline constexpr auto kFaultKinds = [] {
  using enum FaultKind::Id;
  using enum FaultKind::Target;
  return std::to_array<FaultKind>({
      {kKill, "kill", kAgent, "Kill the agent"},
      {kSlowLink, "slow_link", kAgent, "Slow its link", 3, 0.2},
      {kCutLink, "cut_link", kAgent, "Cut its link", 2},
      {kMissedGrasp, "missed_grasp", kArm, "Miss the next grasp"},
      {kDroppedPiece, "dropped_piece", kArm, "Drop a piece in mid-air"},
      {kMovedPiece, "moved_piece", kArm, "Move the piece that it goes for"},
      {kTakenPiece, "taken_piece", kArm, "Take away the piece that it goes for"},
      {kReflex, "reflex", kArm, "Trip its reflex"},
      {kTouchingPieces, "touching_pieces", kPlace, "Put two pieces together"},
      {kUnknownPiece, "unknown_piece", kFeeder, "Feed a piece of unknown shape"},
      {kNoisyFrame, "noisy_frame", kCamera, "Make its frames noisy", 1},
      {kLateFrame, "late_frame", kCamera, "Make its frames late", 1, 0.5},
      {kBlankFrame, "blank_frame", kCamera, "Make its frames blank", 1},
  });
}();

/// Null if there is none of that name.
[[nodiscard]] inline const FaultKind* FindFaultKind(std::string_view name) {
  const auto* found = std::ranges::find(kFaultKinds, name, &FaultKind::name);
  return found == kFaultKinds.end() ? nullptr : found;
}

/// The parts of `cell` that such a fault could strike, were they all simulated. None for agents.
[[nodiscard]] inline std::vector<std::string> PartsOf(const Cell& cell, FaultKind::Target target) {
  using enum FaultKind::Target;
  std::vector<std::string> names;
  for (const Arm& arm : cell.arms) {
    if (target == kArm) names.push_back(arm.name);
  }
  for (const Place& place : cell.places) {
    if ((target == kPlace && !place.bin) || (target == kFeeder && place.feeder)) {
      names.push_back(place.name);
    }
  }
  for (const Camera& camera : cell.cameras) {
    if (target == kCamera) names.push_back(camera.name);
  }
  return names;
}

}  // namespace tandem::robot
