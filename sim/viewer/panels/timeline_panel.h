#pragma once

#include <map>
#include <string>

#include "sim/viewer/model/timeline.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// Presence and claims over time, with the run's figures. A drag in it scrubs.
class TimelinePanel {
 public:
  /// Call it before `Draw`. Returns the height that it wants.
  float Prepare(const Desk& desk);
  /// @param arms The name of each agent's arm.
  void Draw(Desk& desk, const std::map<std::string, std::string>& arms);

 private:
  struct Ruler;

  void DrawHeader(const Session& session) const;
  void DrawLanes(Desk& desk, const std::map<std::string, std::string>& arms);
  void Steer(Session& session, const Ruler& ruler);
  [[nodiscard]] std::uint32_t ColourOfStatus(const std::string& status) const;

  Timeline timeline_;
  Time from_{};
  Duration length_ = std::chrono::seconds(12);
};

}  // namespace tandem::viewer
