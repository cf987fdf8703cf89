#pragma once

#include <string_view>
#include <vector>

#include <Eigen/Core>

namespace tandem::vision {

/// A little over the 0.29 px, in the root mean square, of an edge known to the nearest pixel.
inline constexpr double kEdgeNoisePx = 0.36;

struct EdgePoint {
  Eigen::Vector2d pixel;
  bool hidden = false;  ///< The edge belongs to something in front, and the face goes on behind it.
};

/// A part of the image that may be the top face of a piece.
struct Patch {
  std::vector<EdgePoint> edge;
  double z = 0;                ///< The world height of the face.
  double width_px = 0;         ///< The diameter of the largest disc that fits in it.
  double edge_noise_px = 0;    ///< The root mean square error that `edge` may have.
  bool inferred = false;       ///< Part of `edge` was worked out, not seen.
  bool guess = false;          ///< It is a piece only if a known shape fits it.
  bool whole = false;          ///< It is all that differs from the table there, in any colours.
  std::string_view objection;  ///< Why it is no piece whatever its outline; empty if it may be one.
};

}  // namespace tandem::vision
