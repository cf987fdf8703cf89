#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "arms/kinematics.h"
#include "arms/trajectory.h"

namespace tandem::arms {

/// A piece of furniture, such as a table or the wall of a bin.
struct Obstacle {
  std::string name;         ///< As it should read in a sentence: "table B".
  Eigen::AlignedBox3d box;  ///< In W.
};

/// The cylinder round what the tool holds. Its top is centred on the tip.
struct Load {
  double radius = 0;
  double height = 0;
};

/// A sentence that names the first thing that the motion hits, or nothing if its way is clear.
///
/// The links, the tool and the load are checked at every knot, against the obstacles and the arm.
/// Three kinds of touch are meant, and pass: the base on what it stands on; links that are
/// neighbours, or whose capsules meet even with every joint in mid-range; and the tool or its load
/// pressing down on a surface by no more than the lip gives. A load is taken to hang straight down.
[[nodiscard]] std::optional<std::string> FindCollision(const Kinematics& arm,
                                                       const Trajectory& trajectory,
                                                       const std::vector<Obstacle>& obstacles,
                                                       const std::optional<Load>& load = {});

/// The same for an arm that stands still at `q`.
[[nodiscard]] std::optional<std::string> FindCollision(const Kinematics& arm, const Posture& q,
                                                       const std::vector<Obstacle>& obstacles,
                                                       const std::optional<Load>& load = {});

class Sweep;

/// Follows a moving arm, and says when it touches anything. That is far quicker than
/// `FindCollision` at each posture.
class CollisionWatch {
 public:
  /// `arm` must outlive the watch, which looks only for its touching itself.
  explicit CollisionWatch(const Kinematics& arm);
  /// So must `obstacles`.
  CollisionWatch(const Kinematics& arm, const std::vector<Obstacle>& obstacles,
                 const std::optional<Load>& load);

  [[nodiscard]] std::optional<std::string> FindAt(const Posture& q);

 private:
  std::shared_ptr<Sweep> sweep_;
};

}  // namespace tandem::arms
