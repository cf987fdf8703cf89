#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "arms/kinematics.h"
#include "sim/render/mesh.h"
#include "vision/camera.h"
#include "vision/lens.h"

namespace tandem::sim {

/// A piece to draw.
struct PosedPiece {
  int id;
  const Mesh* mesh;
  Eigen::Isometry3d X_WP;
};

/// An arm to draw.
struct PosedArm {
  Eigen::VectorXd q;
  std::optional<double> finger_width;  ///< Without it, a Hand is open.
};

/// How a cell looks, flaws included, whatever its arms and pieces do.
/// Arms and cameras are in the cell's order.
class Scenery {
 public:
  /// A piece of furniture, in W. The tables' tops come first.
  struct Fixture {
    Mesh mesh;
    std::uint16_t label;  ///< The walls of one bin share theirs.
  };

  struct Arm {
    arms::Kinematics kinematics;
    /// The meshes of each link, in its own frame, the base first. The tool is part of the last,
    /// but for a Hand's two fingers, which follow as links of their own.
    std::vector<std::vector<Mesh>> links;
    std::string name;
  };

  /// @param sectors How many sides a round shape has. Only the default gives the agents' frames.
  explicit Scenery(const robot::Cell& cell, int sectors = kCameraSectors);

  [[nodiscard]] const std::vector<Fixture>& furniture() const { return furniture_; }
  [[nodiscard]] const std::vector<Arm>& arms() const { return arms_; }
  [[nodiscard]] const std::vector<robot::OwnShape>& shapes() const { return shapes_; }

  /// X_WL for each of an arm's `links`.
  /// @throws std::invalid_argument unless `posture` has one angle for each joint.
  [[nodiscard]] std::vector<Eigen::Isometry3d> LinkPoses(std::size_t arm,
                                                         const PosedArm& posture) const;

  /// What a camera truly sees, with all its flaws: colour, depth if it has any, and labels that
  /// tell bodies apart. `seed` is that of the noise.
  /// @throws std::invalid_argument unless `postures` fit the arms.
  [[nodiscard]] vision::Frame Photograph(std::size_t camera, std::span<const PosedArm> postures,
                                         std::span<const PosedPiece> pieces, std::uint64_t seed,
                                         std::span<const arms::Capsule> forearms = {});

  /// What the camera's calibration, right or wrong, makes of a photograph.
  [[nodiscard]] vision::Frame Correct(std::size_t camera, const vision::Frame& raw);

 private:
  // All that a camera works out once, on its first use.
  struct Optics {
    vision::Frame backdrop;  // The furniture, if the camera never moves.
    vision::Degrader degrade;
    vision::Rectifier rectify;
  };

  [[nodiscard]] const Optics& OpticsOf(std::size_t camera);
  [[nodiscard]] vision::Frame DrawFurniture(const vision::CameraModel& camera) const;
  [[nodiscard]] vision::Frame Backdrop(std::size_t camera, std::span<const PosedArm> postures);

  std::vector<Fixture> furniture_;
  std::vector<Arm> arms_;
  std::vector<robot::Camera> cameras_;
  std::vector<robot::OwnShape> shapes_;
  std::vector<std::optional<Optics>> optics_;
  std::uint16_t first_moving_label_ = 0;
};

}  // namespace tandem::sim
