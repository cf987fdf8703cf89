#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "agents/robot/cell/layout.h"
#include "arms/collision.h"

namespace tandem::sim {

/// Counts how often something goes wrong. A fault that lasts many steps counts once.
template <class Key>
class Episodes {
 public:
  void Update(std::set<Key> now) {
    for (const Key& key : now) count_ += before_.contains(key) ? 0 : 1;
    before_ = std::move(now);
  }

  [[nodiscard]] int count() const { return count_; }

 private:
  std::set<Key> before_;
  int count_ = 0;
};

/// Judges one arm by its measured joint angles alone. It trusts neither its driver nor its guard.
class ArmMonitor {
 public:
  using HoldsClaim = std::function<bool(const std::string& zone)>;

  /// `arm` must outlive it.
  ArmMonitor(const arms::Kinematics& arm, const std::vector<robot::Zone>& zones,
             HoldsClaim holds_claim)
      : arm_(arm),
        zones_(robot::ZonesNear(Eigen::AlignedBox2d(arm.X_WB().translation().head<2>()), arm.Span(),
                                zones)),
        holds_claim_(std::move(holds_claim)),
        self_(arm) {}

  /// Call it at every step.
  void Observe(const Eigen::VectorXd& q);

  /// In the last step.
  [[nodiscard]] bool moved() const { return moved_; }
  [[nodiscard]] int self_collisions() const { return self_collisions_.count(); }
  [[nodiscard]] int zone_violations() const { return zone_violations_.count(); }
  [[nodiscard]] int limit_violations() const { return limit_violations_.count(); }

 private:
  [[nodiscard]] std::set<int> JointsBeyondLimits() const;

  const arms::Kinematics& arm_;
  std::vector<robot::Zone> zones_;
  HoldsClaim holds_claim_;
  arms::CollisionWatch self_;
  std::deque<Eigen::VectorXd> history_;  // The latest last.
  std::vector<arms::LinkCapsule> capsules_;
  std::set<std::string> zones_entered_;
  bool moved_ = false;
  Episodes<std::string> self_collisions_;
  Episodes<std::string> zone_violations_;
  Episodes<int> limit_violations_;
};

}  // namespace tandem::sim
