#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "vision/detector.h"
#include "vision/patch.h"
#include "vision/polygon.h"
#include "vision/shape.h"

namespace tandem::vision {

inline constexpr std::string_view kNoClearOutline = "no clear outline";

/// What a patch turned out to be.
struct Verdict {
  Detection face;              ///< Measured whether or not it is a piece.
  Polygon plan;                ///< Its contour in world x and y.
  std::string_view objection;  ///< Why it is no piece; empty if it is one.
  bool inferred = false;       ///< As in the patch.
  bool whole = false;          ///< As in the patch.
  /// The nearest shape's misfit, as a multiple of the most that is allowed.
  double doubt = std::numeric_limits<double>::infinity();
};

/// Measures `patch` on the floor plan, where perspective no longer bends it, and names its shape.
/// The name is kUnknownShape unless one of `shapes` fits well, and clearly better than the rest.
[[nodiscard]] Verdict Judge(const Patch& patch, std::span<const Shape> shapes,
                            const CameraModel& camera, const Search& search);

}  // namespace tandem::vision
