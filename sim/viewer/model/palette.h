#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace tandem::viewer {

/// 0xRRGGBB.
using Colour = std::uint32_t;

namespace palette {

inline constexpr Colour kBackground = 0x14171C;
inline constexpr Colour kPanel = 0x1E2229;
inline constexpr Colour kControl = 0x2F3540;
inline constexpr Colour kHovered = 0x3E4654;
inline constexpr Colour kChosen = 0x33527D;
inline constexpr Colour kText = 0xE4E7EB;
inline constexpr Colour kFaint = 0x97A0AD;
inline constexpr Colour kAccent = 0x7DB3FF;
inline constexpr Colour kGood = 0x7BD88F;
inline constexpr Colour kWarning = 0xF5C35B;
inline constexpr Colour kBad = 0xFF8A80;
inline constexpr Colour kUrgent = 0xC62828;  ///< Behind text.

/// From Okabe and Ito's set, which people with any common colour blindness can tell apart.
inline constexpr std::array<Colour, 6> kAgents = {0x56B4E9, 0xE69F00, 0xCC79A7,
                                                  0x009E73, 0xF0E442, 0xD55E00};
/// Muted, so that a status is not taken for an agent.
inline constexpr std::array<Colour, 6> kStatuses = {0x39414E, 0x3F6F66, 0x6B5F8F,
                                                    0x85683F, 0x45638A, 0x8A4F55};

}  // namespace palette

/// The agent's own colour, or grey for a name that is not among `agents`.
[[nodiscard]] inline Colour ColourOf(const std::string& agent,
                                     std::span<const std::string> agents) {
  const auto found = std::ranges::find(agents, agent);
  if (found == agents.end()) return palette::kFaint;
  return palette::kAgents[(found - agents.begin()) % palette::kAgents.size()];
}

/// Red, green and blue.
[[nodiscard]] constexpr std::array<std::uint8_t, 3> ChannelsOf(Colour colour) {
  return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
          static_cast<std::uint8_t>(colour)};
}

}  // namespace tandem::viewer
