#pragma once

#include <optional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "vision/camera.h"

namespace tandem::vision {

/// A piece, described by its top face. P is the centroid of that face.
struct Detection {
  std::string shape;                                   ///< A shape's name, or kUnknownShape.
  Eigen::Vector2d centroid = Eigen::Vector2d::Zero();  ///< Pixels.
  std::vector<Eigen::Vector2d> contour;                ///< Pixels.
  Eigen::Vector3d p_WP = Eigen::Vector3d::Zero();
  /// The smallest turn about world z that lays the shape's outline on the piece. For an unknown
  /// shape, the direction of its long axis.
  double yaw = 0;
  double radius = 0;   ///< From the centroid to the farthest corner.
  std::string colour;  ///< A name, such as `red`. A detector may leave it for Tandem to fill in.
};

/// Something that was looked at, and is not a piece.
struct Rejection {
  std::vector<Eigen::Vector2d> contour;  ///< Pixels.
  std::string reason;                    ///< A few words for a person, such as "too thin".
  Eigen::Vector3d p_WP = Eigen::Vector3d::Zero();  ///< The centroid of what shows of it.
};

/// The reason for what may well be a piece, behind something.
inline constexpr const char* kPartlyHidden = "partly hidden";

/// All that a detector made of one frame.
struct Findings {
  std::vector<Detection> pieces;  ///< From the top of the image to the bottom.
  std::vector<Rejection> rejected;
};

/// Where to look, and what may count as a piece. Heights are above the surface.
struct Search {
  /// The world x and y within which centroids must lie. Only that part of the image is processed.
  std::optional<Eigen::AlignedBox2d> region;
  double surface_z = 0;          ///< The level surface on which pieces stand.
  double assumed_height = 0.03;  ///< Of every piece, in a frame without depth.
  double min_height = 0.008;
  double max_height = 0.06;
  double min_radius = 0.016;
  double max_radius = 0.05;
  double min_width = 0.013;  ///< The diameter of a disc that must fit on the top face.
};

/// Finds pieces in frames.
class Detector {
 public:
  virtual ~Detector() = default;

  /// The same frame and search always give the same findings.
  /// @throws std::invalid_argument if an image that it reads is not of its camera's size.
  [[nodiscard]] virtual Findings Detect(const Frame& frame, const Search& search) const = 0;
};

}  // namespace tandem::vision
