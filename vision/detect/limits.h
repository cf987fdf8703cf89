#pragma once

#include <string>

#include "vision/detector.h"

// Each function takes metres, or any unit of length, if `in_world`, and pixels if not.
// They throw std::invalid_argument, naming the option, for text that is not of the form.
namespace tandem::vision {

/// Narrows `search` to the centroids within `LEFT,TOP,RIGHT,BOTTOM` or `X0,Y0,X1,Y1`.
void LimitRegion(const std::string& text, const CameraModel& camera, bool in_world, Search& search);

/// Narrows `search` to pieces of `MIN,MAX` across, which is twice their radius.
void LimitSize(const std::string& text, const CameraModel& camera, bool in_world, Search& search);

}  // namespace tandem::vision
