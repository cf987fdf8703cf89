#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/viewer/model/darkroom.h"
#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// What the panels share: the session, and what the user has chosen to look at.
struct Desk {
  /// The tabs on the left, which are about the whole run.
  enum class RunTab : std::uint8_t {
    kCell,
    kCameras,
    kMessages,
    kOrganisation,
    kArtifacts,
    kWaits,
    kOutput
  };
  /// Those on the right, which are about `agent`.
  enum class AgentTab : std::uint8_t { kMind, kBeliefs, kPlans, kWhy };

  /// The names that `Show` takes.
  static std::vector<std::string> Showable();
  /// Brings up a tab, or a way of seeing the cameras.
  /// @throws std::invalid_argument for any other name.
  void Show(const std::string& name);

  void Choose(const std::string& other_agent);
  /// Brings up the plans at that line.
  void ShowSource(const observed::Site& site);

  Session& session;
  std::string agent;
  RunTab run_tab = RunTab::kCell;
  AgentTab agent_tab = AgentTab::kMind;
  std::uint64_t intention = 0;
  std::optional<observed::Site> pinned_site;  ///< Without one, the plans follow `intention`.
  std::optional<std::size_t> camera;
  Darkroom::Channel channel = Darkroom::Channel::kColour;
  bool shows_rejected = false;
  bool shows_failures = false;  ///< In place of events.
};

}  // namespace tandem::viewer
