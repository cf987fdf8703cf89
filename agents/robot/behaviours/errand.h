#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "agents/agentspeak/actions/standard_actions.h"
#include "agents/robot/cell/layout.h"

namespace tandem::robot {

/// What plans can ask of an agent's arm and of its cell.
enum class Errand : std::uint8_t {
  kLook,
  kPickUp,
  kDrop,
  kApproach,
  kPark,
  kRecover,
  kClaim,
  kRelease,
  kEmptyBin,
  kClearPlace
};

/// The shape of a piece that stands against something, so that its outline cannot be told.
inline constexpr const char* kUnclearShape = "unclear";

struct ErrandAction {
  std::string_view name;
  std::size_t arguments;
  Errand errand;
};

inline constexpr auto kErrandActions = std::to_array<ErrandAction>({
    {".look", 1, Errand::kLook},
    {".pick_up_object", 1, Errand::kPickUp},
    {".drop_object", 1, Errand::kDrop},
    {".approach", 1, Errand::kApproach},
    {".park", 0, Errand::kPark},
    {".recover", 0, Errand::kRecover},
    {".claim", 1, Errand::kClaim},
    {".release", 1, Errand::kRelease},
    {".empty_bin", 1, Errand::kEmptyBin},
    {".clear_place", 1, Errand::kClearPlace},
});

/// The actions of an agent with an arm in `cell`, to check its plans against. They cannot be run.
inline ActionTable ArmActionSignatures(const Cell& cell) {
  ActionTable table(&agentspeak::StandardActions());
  for (const auto& [name, arguments, errand] : kErrandActions) {
    const bool takes_zone = errand == Errand::kClaim || errand == Errand::kRelease;
    std::vector<std::string> known = takes_zone ? NamesOf(cell.zones) : NamesOf(cell.places);
    if (errand <= Errand::kDrop) known.emplace_back(kElsewhere);
    if (errand == Errand::kPickUp) {
      known.emplace_back(kUnclearShape);
      for (const vision::Shape& shape : vision::BuiltInShapes()) known.push_back(shape.name);
      known.emplace_back(vision::kUnknownShape);
    }
    table.Add(name, {arguments, arguments, nullptr, std::move(known)});
  }
  return table;
}

}  // namespace tandem::robot
