#include "arms/collision.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

#include <fmt/core.h>

namespace tandem::arms {

using Eigen::Vector3d;

/// Looks for collisions in one posture after another. It is quickest when each is near the last.
class Sweep {
 public:
  Sweep(const Kinematics& arm, const std::vector<Obstacle>& obstacles,
        const std::optional<Load>& load)
      : arm_(arm), obstacles_(obstacles), load_(load) {
    for (const Obstacle& obstacle : obstacles_) furniture_bounds_.extend(obstacle.box);
    Place(arm_.model().q_middle());
    travelled_.resize(capsules_.size());
    ChoosePairs();
  }

  [[nodiscard]] std::optional<std::string> FindCollisionAt(const Posture& q) {
    std::swap(capsules_, previous_);
    Place(q);
    for (size_t i = 0; i < capsules_.size(); ++i) {
      travelled_[i] += std::sqrt(std::max((capsules_[i].a - previous_[i].a).squaredNorm(),
                                          (capsules_[i].b - previous_[i].b).squaredNorm()));
    }
    if (auto hit = FindFurnitureHit()) return hit;
    return FindSelfHit();
  }

 private:
  /// Two capsules that must stay apart.
  struct Pair {
    size_t one;
    size_t other;
    double safe_until = 0;  ///< They cannot meet before their travels add up to this.
  };

  [[nodiscard]] int load_link() const { return arm_.tool_link() + 1; }

  void Place(const Posture& q) {
    arm_.Capsules(q, capsules_);
    if (!load_) return;
    const Vector3d centre = arm_.X_WT(q).translation() - load_->height / 2 * Vector3d::UnitZ();
    const double radius = std::hypot(load_->radius, load_->height / 2);
    capsules_.push_back({{centre, centre, radius}, load_link()});
  }

  /// Pairs up the capsules of links that are neither neighbours nor touching as they now stand.
  void ChoosePairs() {
    std::set<std::pair<int, int>> touching;
    for (size_t other = 0; other < capsules_.size(); ++other) {
      for (size_t one = 0; capsules_[one].link + 1 < capsules_[other].link; ++one) {
        pairs_.push_back({one, other});
        if (Gap(pairs_.back()) < 0) touching.insert(LinksOf(pairs_.back()));
      }
    }
    std::erase_if(pairs_, [&](const Pair& pair) { return touching.contains(LinksOf(pair)); });
  }

  [[nodiscard]] std::pair<int, int> LinksOf(const Pair& pair) const {
    return {capsules_[pair.one].link, capsules_[pair.other].link};
  }

  [[nodiscard]] double Gap(const Pair& pair) const {
    return Distance(capsules_[pair.one], capsules_[pair.other]);
  }

  /// Capsules are stouter than their links. So those on either side of a short link, as in a
  /// compact wrist, may overlap at a mere quarter turn of the joint between them.
  [[nodiscard]] bool AreBuiltToPass(const Pair& pair) const {
    const auto [one, other] = LinksOf(pair);
    if (other != one + 2 || other >= arm_.tool_link()) return false;
    return std::ranges::any_of(std::array{-1, 1}, [&, joint = one](int side) {
      Eigen::VectorXd q = arm_.model().q_middle();
      q[joint] += side * std::numbers::pi / 2;
      const std::vector<LinkCapsule> turned = arm_.Capsules(q);
      return std::ranges::any_of(pairs_, [&](const Pair& each) {
        return LinksOf(each) == LinksOf(pair) && Distance(turned[each.one], turned[each.other]) < 0;
      });
    });
  }

  [[nodiscard]] std::optional<std::string> FindSelfHit() {
    for (Pair& pair : pairs_) {
      const double travelled = travelled_[pair.one] + travelled_[pair.other];
      if (travelled < pair.safe_until) continue;
      double gap = Gap(pair);
      if (gap < 0 && AreBuiltToPass(pair)) gap = INFINITY;
      if (gap < 0) return Hit(capsules_[pair.other], NameOf(capsules_[pair.one]));
      pair.safe_until = travelled + gap;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> FindFurnitureHit() const {
    for (const LinkCapsule& capsule : capsules_) {
      const Eigen::AlignedBox3d bounds = BoundsOf(capsule);
      if (capsule.link == 0 || !bounds.intersects(furniture_bounds_)) continue;
      for (const Obstacle& obstacle : obstacles_) {
        if (!bounds.intersects(obstacle.box)) continue;
        const bool hits = capsule.link == load_link() ? LoadHits(capsule.a, obstacle.box)
                                                      : Distance(capsule, obstacle.box) < 0;
        if (hits) return Hit(capsule, obstacle.name);
      }
    }
    return std::nullopt;
  }

  /// A bin leaves no room for the sphere round a load, so furniture meets the cylinder itself.
  [[nodiscard]] bool LoadHits(const Vector3d& centre, const Eigen::AlignedBox3d& box) const {
    const double top = centre.z() + load_->height / 2;
    const double bottom = top - load_->height + arm_.tool().compliance;
    const Vector3d level_with_box(centre.x(), centre.y(), box.max().z());
    return bottom < box.max().z() && top > box.min().z() &&
           box.exteriorDistance(level_with_box) <= load_->radius;
  }

  [[nodiscard]] std::string NameOf(const LinkCapsule& capsule) const {
    if (capsule.link == load_link()) return "the load";
    if (capsule.link == arm_.tool_link()) return "the tool";
    return arm_.model().links[capsule.link].name;
  }

  [[nodiscard]] std::string Hit(const LinkCapsule& capsule, const std::string& what) const {
    return fmt::format("{} would hit {}", NameOf(capsule), what);
  }

  const Kinematics& arm_;
  const std::vector<Obstacle>& obstacles_;
  std::optional<Load> load_;
  Eigen::AlignedBox3d furniture_bounds_;
  std::vector<LinkCapsule> capsules_;  ///< The arm's, and then a sphere round the load.
  std::vector<LinkCapsule> previous_;
  std::vector<double> travelled_;  ///< For each capsule, the most that any point of it has moved.
  std::vector<Pair> pairs_;
};

CollisionWatch::CollisionWatch(const Kinematics& arm) {
  static const std::vector<Obstacle> kNoObstacles;
  sweep_ = std::make_shared<Sweep>(arm, kNoObstacles, std::nullopt);
}

CollisionWatch::CollisionWatch(const Kinematics& arm, const std::vector<Obstacle>& obstacles,
                               const std::optional<Load>& load)
    : sweep_(std::make_shared<Sweep>(arm, obstacles, load)) {}

std::optional<std::string> CollisionWatch::FindAt(const Posture& q) {
  return sweep_->FindCollisionAt(q);
}

std::optional<std::string> FindCollision(const Kinematics& arm, const Trajectory& trajectory,
                                         const std::vector<Obstacle>& obstacles,
                                         const std::optional<Load>& load) {
  Sweep sweep(arm, obstacles, load);
  Eigen::VectorXd q(trajectory.dof());
  Eigen::VectorXd v(trajectory.dof());
  for (int knot = 0; knot <= trajectory.intervals(); ++knot) {
    trajectory.Sample(knot * trajectory.knot_interval(), q, v);
    if (auto hit = sweep.FindCollisionAt(q)) return hit;
  }
  return std::nullopt;
}

std::optional<std::string> FindCollision(const Kinematics& arm, const Posture& q,
                                         const std::vector<Obstacle>& obstacles,
                                         const std::optional<Load>& load) {
  return Sweep(arm, obstacles, load).FindCollisionAt(q);
}

}  // namespace tandem::arms
