#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// The tabs about the whole run, and those about one agent.
enum class RunTab : std::uint8_t { kCell, kCameras, kMessages, kDiagnosis, kBreakpoints, kOutput };
enum class MindTab : std::uint8_t { kMind, kBeliefs, kSource, kWhy };
/// Which of a frame's images is shown.
enum class Layer : std::uint8_t { kColour, kDepth, kSegmentation };

/// Their names on the command line, in the order of the enums.
inline constexpr auto kRunTabNames = std::to_array<std::string_view>(
    {"cell", "cameras", "messages", "diagnosis", "breakpoints", "output"});
inline constexpr auto kMindTabNames =
    std::to_array<std::string_view>({"mind", "beliefs", "source", "why"});
inline constexpr auto kLayerNames =
    std::to_array<std::string_view>({"colour", "depth", "segmentation"});
inline constexpr std::string_view kRejectedName = "rejected";

/// What the user is looking at. Panels change it to send the user to one another.
struct Focus {
  /// Opens a tab or a layer by its name. Returns false if there is no such thing.
  bool Show(std::string_view name);
  /// Keeps to what exists, and goes to each new halt.
  void Follow(const Session& session);

  void SelectAgent(const std::string& name);
  /// Opens the source of the selected agent there, if that is anywhere.
  void Visit(const observed::Site& place);

  /// The selected one if it still exists, or else the oldest.
  [[nodiscard]] std::optional<observed::Intention> IntentionIn(const Board& board) const;

  RunTab run_tab = RunTab::kCell;
  MindTab mind_tab = MindTab::kMind;

  std::string agent;
  std::uint64_t intention = 0;
  std::optional<observed::Site> visited;  ///< With none, the source follows the intention.
  std::string belief;                     ///< Its key.

  std::string camera;
  Layer layer = Layer::kColour;
  bool rejected = false;  ///< Whether cameras also show what the agents rejected.

  int halts_seen = 0;
};

}  // namespace tandem::viewer
