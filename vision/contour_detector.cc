#include "vision/contour_detector.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "vision/colour_patches.h"
#include "vision/depth_patches.h"
#include "vision/projection.h"
#include "vision/rivals.h"
#include "vision/verdict.h"

namespace tandem::vision {
namespace {

/// The part of the image that shows the whole of every piece whose centroid is in the region.
cv::Rect WindowFor(const CameraModel& camera, const Search& search) {
  if (!search.region) return {0, 0, camera.width, camera.height};
  if (search.region->isEmpty()) return {};
  const Eigen::Vector2d low = search.region->min().array() - search.max_radius;
  const Eigen::Vector2d high = search.region->max().array() + search.max_radius;
  const double top = search.surface_z + std::max(search.max_height, search.assumed_height);
  return WindowOn(camera, {Eigen::Vector3d(low.x(), low.y(), search.surface_z),
                           Eigen::Vector3d(high.x(), high.y(), top)});
}

Findings Report(std::vector<Verdict> verdicts, const Search& search) {
  Findings findings;
  for (Verdict& verdict : verdicts) {
    if (search.region && !search.region->contains(verdict.face.p_WP.head<2>())) continue;
    if (verdict.objection.empty()) {
      findings.pieces.push_back(std::move(verdict.face));
    } else {
      findings.rejected.push_back(
          {std::move(verdict.face.contour), std::string(verdict.objection), verdict.face.p_WP});
    }
  }
  std::ranges::sort(findings.pieces, {}, [](const Detection& piece) { return piece.centroid.y(); });
  return findings;
}

}  // namespace

ContourDetector::ContourDetector(std::vector<Shape> shapes) : shapes_(std::move(shapes)) {
  for (const Shape& shape : shapes_) {
    if (MomentsOf(shape.outline).area == 0 || shape.symmetry < 0) {
      throw std::invalid_argument(fmt::format(
          "shape '{}' needs an outline with some area, and a symmetry of 0 or more", shape.name));
    }
  }
}

Findings ContourDetector::Detect(const Frame& frame, const Search& search) const {
  const bool has_depth = !frame.depth.empty();
  RequireCameraSize(frame.camera, has_depth ? frame.depth.size() : frame.colour.size());
  const cv::Rect window = WindowFor(frame.camera, search);
  if (window.empty()) return {};

  std::vector<Verdict> verdicts;
  for (const Patch& patch : has_depth ? FindDepthPatches(frame, window, search)
                                      : FindColourPatches(frame, window, search)) {
    if (!patch.edge.empty()) verdicts.push_back(Judge(patch, shapes_, frame.camera, search));
  }
  if (!has_depth) verdicts = SettleRivals(std::move(verdicts), frame.camera, search);
  return Report(std::move(verdicts), search);
}

}  // namespace tandem::vision
