#pragma once

#include <array>
#include <span>
#include <string_view>

#include "sim/viewer/model/geometry.h"
#include "vision/camera_model.h"

namespace tandem::viewer {

/// The user's eye, which turns about a point in the cell.
class Orbit {
 public:
  struct Preset {
    /// @param front The direction about z of the side of the cell that the arms face.
    [[nodiscard]] double YawFor(double front) const;

    std::string_view name;
    double yaw;           ///< Of the eye about z, from the front.
    double pitch;         ///< Above the horizontal.
    bool square = false;  ///< Whether it keeps to the world's axes.
  };

  static const std::array<Preset, 4> kPresets;

  /// Looks from a given side, as closely as it can with all of `points` in the picture.
  void Frame(std::span<const Eigen::Vector3d> points, double yaw, double pitch,
             const Eigen::Vector2d& size);

  /// A drag is in heights of the picture, with y down.
  void Turn(const Eigen::Vector2d& drag);
  void Pan(const Eigen::Vector2d& drag);
  /// @param notches Of a mouse's wheel. More is closer.
  void Zoom(double notches);

  /// For a picture of that many pixels.
  [[nodiscard]] vision::CameraModel Eye(const Eigen::Vector2d& size) const;

 private:
  [[nodiscard]] Eigen::Matrix3d R_WC() const;

  Eigen::Vector3d p_WT_ = Eigen::Vector3d::Zero();  // What it looks at.
  double yaw_ = 0;
  double pitch_ = 0;
  double distance_ = 1;
};

/// In W, with a direction of unit length.
[[nodiscard]] Ray RayThrough(const Eigen::Vector2d& pixel, const vision::CameraModel& eye);
/// Nothing for a point that is behind the eye.
[[nodiscard]] std::optional<Eigen::Vector2d> PixelOf(const Eigen::Vector3d& p_WQ,
                                                     const vision::CameraModel& eye);

}  // namespace tandem::viewer
