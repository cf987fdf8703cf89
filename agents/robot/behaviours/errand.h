#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "agents/agentspeak/actions/standard_actions.h"

namespace tandem::robot {

/// What plans can ask of an agent's arm and of its cell.
enum class Errand : std::uint8_t { kLook, kPickUp, kDrop, kPark, kClaim, kRelease, kEmptyBin };

struct ErrandAction {
  std::string_view name;
  std::size_t arguments;
  Errand errand;
};

inline constexpr auto kErrandActions = std::to_array<ErrandAction>({
    {".look", 1, Errand::kLook},
    {".pick_up_object", 1, Errand::kPickUp},
    {".drop_object", 1, Errand::kDrop},
    {".park", 0, Errand::kPark},
    {".claim", 1, Errand::kClaim},
    {".release", 1, Errand::kRelease},
    {".empty_bin", 1, Errand::kEmptyBin},
});

/// The actions of an agent that has an arm, to check its plans against. They cannot be run.
inline const ActionTable& ArmActionSignatures() {
  static const ActionTable kTable = [] {
    ActionTable table(&agentspeak::StandardActions());
    for (const ErrandAction& action : kErrandActions) {
      table.Add(action.name, {action.arguments, action.arguments});
    }
    return table;
  }();
  return kTable;
}

}  // namespace tandem::robot
