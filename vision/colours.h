#pragma once

#include <string>
#include <vector>

#include "vision/detector.h"

// What the colours in a frame tell.
namespace tandem::vision {

/// The name in `kPalette` of the colour of a piece's top face. Empty if the frame has no colour.
[[nodiscard]] std::string ColourOf(const Detection& piece, const Frame& frame);

/// The world x and y of points all over whatever may be a bare hand: a patch of the hue of skin
/// that covers more than `least_area` and, if the frame has depth, stands clear of the surface.
[[nodiscard]] std::vector<Eigen::Vector2d> FindHands(const Frame& frame, double surface_z,
                                                     double least_area);

}  // namespace tandem::vision
