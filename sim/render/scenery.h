#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "arms/kinematics.h"
#include "sim/render/mesh.h"
#include "vision/camera.h"

namespace tandem::sim {

/// A piece to draw.
struct PosedPiece {
  int id;
  const Mesh* mesh;
  Eigen::Isometry3d X_WP;
};

/// How a cell looks, whatever its arms and pieces do. Arms and cameras are in the cell's order.
class Scenery {
 public:
  /// A table's top or a bin's wall, in W.
  struct Fixture {
    Mesh mesh;
    std::uint16_t label;  ///< The walls of one bin share theirs.
  };

  struct Arm {
    arms::Kinematics kinematics;
    /// The meshes of each link, in its own frame, the base first. The tool is part of the last.
    std::vector<std::vector<Mesh>> links;
  };

  /// @param sectors How many sides a round shape has. Only the default gives the agents' frames.
  explicit Scenery(const robot::Cell& cell, int sectors = kCameraSectors);

  [[nodiscard]] const std::vector<Fixture>& furniture() const { return furniture_; }
  [[nodiscard]] const std::vector<Arm>& arms() const { return arms_; }

  /// X_WL for each of an arm's `links`.
  /// @throws std::invalid_argument unless `q` has one angle for each joint.
  [[nodiscard]] std::vector<Eigen::Isometry3d> LinkPoses(std::size_t arm,
                                                         const arms::Posture& q) const {
    return arms_.at(arm).kinematics.LinkPoses(q);
  }

  /// What a camera sees: colour, depth, and labels that tell bodies apart.
  /// @throws std::invalid_argument unless `postures` fit the arms.
  [[nodiscard]] vision::Frame Photograph(std::size_t camera,
                                         std::span<const Eigen::VectorXd> postures,
                                         std::span<const PosedPiece> pieces);

 private:
  [[nodiscard]] vision::Frame Backdrop(std::size_t camera);

  std::vector<Fixture> furniture_;
  std::vector<Arm> arms_;
  std::vector<vision::Frame> backdrops_;  // Furniture never moves, so each camera draws it once.
  std::uint16_t first_moving_label_ = 0;
};

}  // namespace tandem::sim
