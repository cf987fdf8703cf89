#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "sim/arm_monitor.h"
#include "sim/world.h"

namespace tandem::sim {

struct Score {
  int fed = 0;
  int sorted = 0;     ///< At rest in a bin for its shape, or in a reject bin if it has none.
  int missorted = 0;  ///< At rest in any other bin.
  int lost = 0;       ///< Fallen from the tables.
  int collisions = 0;
  int zone_violations = 0;
  int limit_violations = 0;
};

/// Scores a run from the physics. Nothing else knows where pieces really are, or what they are.
class Referee {
 public:
  using HoldsClaim = std::function<bool(std::size_t arm, const std::string& zone)>;

  /// `world` must outlive it.
  Referee(const World& world, const HoldsClaim& holds_claim);

  /// Call it after every step.
  void Observe();

  [[nodiscard]] Score score() const;
  /// When a piece was last fed or about to be, first reached a bin, or was lost.
  [[nodiscard]] Time last_progress() const { return last_progress_; }
  [[nodiscard]] Time last_motion() const { return last_motion_; }

  /// The referee's part of the run's report, as JSON.
  [[nodiscard]] std::string Report(int frames) const;

 private:
  enum class Fate : std::uint8_t { kOpen, kSorted, kMissorted, kLost };

  struct Record {
    std::string shape;
    Eigen::Vector3d p_start;
    Eigen::Vector3d p_rest;
    Fate fate = Fate::kOpen;
    bool resting = false;
    bool ever_settled = false;
  };

  void ObservePieces();
  void ObserveArms();
  void Decide(Record& record, Fate fate);
  [[nodiscard]] Fate Judge(const Record& record) const;

  const World& world_;
  std::map<int, Record> records_;
  std::set<int> present_;
  std::map<Fate, int> fates_;
  std::deque<ArmMonitor> monitors_;
  std::vector<Duration> moving_;  // For each arm.
  Duration moving_together_{};
  Episodes<std::pair<Part, Part>> collisions_;
  Time last_progress_{};
  Time last_motion_{};
};

}  // namespace tandem::sim
