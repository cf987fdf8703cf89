#pragma once

#include <vector>

#include "vision/detector.h"
#include "vision/shape.h"

namespace tandem::vision {

/// Finds upright pieces with level tops, seen from above, by fitting known outlines to contours.
/// The contours come from depth if the frame has it, and from colour if not.
/// Any number of threads may use one detector at once.
class ContourDetector : public Detector {
 public:
  /// @throws std::invalid_argument if a shape has no area or a negative symmetry.
  explicit ContourDetector(std::vector<Shape> shapes = BuiltInShapes());

  [[nodiscard]] Findings Detect(const Frame& frame, const Search& search) const override;

 private:
  std::vector<Shape> shapes_;
};

}  // namespace tandem::vision
