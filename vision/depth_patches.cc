#include "vision/depth_patches.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "vision/depth_holes.h"
#include "vision/mask.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

constexpr float kNoHeight = -1e3;        // Below anything real, so a hole reads as a drop.
constexpr double kMinTolerance = 0.001;  // Sensors round depth to millimetres.
constexpr double kToleranceInSigmas = 3;
constexpr double kMinCoreArea = 12;  // Pixels.
constexpr int kCornerReach = 4;      // Pixels by which a sharp corner outruns the core.

/// Heights above the surface over a window of the image.
struct Relief {
  cv::Point origin;
  cv::Mat1f height;
  double tolerance = 0;  ///< How far the points of one level face may lie from its height.
};

cv::Mat1f HeightsIn(const Frame& frame, const cv::Rect& window, double surface_z) {
  const CameraModel& camera = frame.camera;
  const Eigen::Vector3d up_C = camera.X_WC.linear().row(2);
  const double camera_height = camera.X_WC.translation().z() - surface_z;
  const double rise_per_column = up_C.x() / camera.fx;

  cv::Mat1f height(window.size());
  const cv::Mat1f depths = DepthWithHolesFilled(frame, window);
  for (int row = 0; row < height.rows; ++row) {
    const double rise = up_C.dot(camera.RayThrough({window.x, window.y + row}));
    const float* depth = depths[row];
    for (int col = 0; col < height.cols; ++col) {
      const double measured = camera_height + depth[col] * (rise + col * rise_per_column);
      height(row, col) = depth[col] > 0 ? static_cast<float>(measured) : kNoHeight;
    }
  }
  return height;
}

/// The standard deviation of the sensor's noise. Second differences cancel slopes, and dropping the
/// largest fifth of them leaves out the edges.
double NoiseOf(const cv::Mat1f& height) {
  constexpr int kStride = 4;
  constexpr double kTrimmedMeanPerSigma = 1.37;  // For Gaussian noise.
  std::vector<float> bends;
  for (int row = 0; row < height.rows; row += kStride) {
    for (int col = 1; col + 1 < height.cols; col += kStride) {
      const float* h = &height(row, col);
      if (std::min({h[-1], h[0], h[1]}) == kNoHeight) continue;
      bends.push_back(std::abs(h[-1] - 2 * h[0] + h[1]));
    }
  }
  const auto kept = std::ssize(bends) * 4 / 5;
  if (kept == 0) return 0;
  std::ranges::nth_element(bends, bends.begin() + kept);
  const double sum = std::accumulate(bends.begin(), bends.begin() + kept, 0.0);
  return sum / static_cast<double>(kept) / kTrimmedMeanPerSigma;
}

/// The raised pixels whose neighbours are all level with them: faces without their rims.
cv::Mat1b LevelCores(const Relief& relief, double min_height) {
  cv::Mat1f spread;
  cv::morphologyEx(relief.height, spread, cv::MORPH_GRADIENT, cv::Mat());
  constexpr double kSpreadInTolerances = 1.6;
  return (spread < kSpreadInTolerances * relief.tolerance) & (relief.height > min_height);
}

/// The face around `core`, as a mask of the same size.
cv::Mat1b FaceAround(const Blob& core, const Relief& relief, double top) {
  const cv::Mat1f height = relief.height(core.box);
  cv::Mat1b face;
  cv::inRange(height, top - relief.tolerance, top + relief.tolerance, face);
  // The side of a taller neighbour passes through this height too, between higher and lower pixels.
  const double step = 2 * relief.tolerance;
  face.setTo(0, Grown(height > top + step, 1) & Grown(height < top - step, 1) & ~core.mask);
  return face & Grown(core.mask, kCornerReach);
}

/// Where the camera sees a side, the face seems to go on until that side is `tolerance` lower.
/// Returns the pixel of the true edge, straight above that point.
Eigen::Vector2d EdgeAboveSide(const CameraModel& camera, const Eigen::Vector2d& pixel,
                              const cv::Point2d& normal, double z, double tolerance) {
  Eigen::Vector3d p_WQ = PointAtHeight(camera, pixel, z - tolerance);
  p_WQ.z() = z;
  const Eigen::Vector2d above = camera.Project(p_WQ);
  const bool side_shows = (pixel - above).dot(Eigen::Vector2d(normal.x, normal.y)) > 0;
  return side_shows ? above : pixel;
}

/// What lies just beyond a face's boundary, counted in cracks.
struct Surroundings {
  size_t off_window = 0;
  size_t overhead = 0;  ///< Higher than any piece.
  size_t steps = 0;     ///< Steep, up or down.
};

std::string_view ObjectionTo(const Surroundings& around, size_t cracks) {
  constexpr double kMinShareOfSteps = 0.6;
  if (around.off_window > 0) return "cut by the border";
  if (around.overhead > 0) return kPartlyHidden;
  if (static_cast<double>(around.steps) < kMinShareOfSteps * static_cast<double>(cracks)) {
    return "not flat";
  }
  return {};
}

Patch PatchAround(const Blob& core, const Relief& relief, const CameraModel& camera,
                  const Search& search) {
  const cv::Mat1f height = relief.height(core.box);
  const cv::Mat1b face = FaceAround(core, relief, Median(height, core.mask));
  const double top = cv::mean(height, face & core.mask)[0];
  const double min_step = relief.tolerance + search.min_height / 3;
  const cv::Rect window({}, relief.height.size());

  Patch patch{
      .z = search.surface_z + top, .width_px = InscribedWidth(face), .edge_noise_px = kEdgeNoisePx};
  Surroundings around;
  const std::vector<Crack> boundary = TraceBoundary(face);
  for (size_t i = 0; i < boundary.size(); ++i) {
    const cv::Point2d normal = NormalAt(boundary, i);
    const cv::Point2d middle = boundary[i].middle() + cv::Point2d(core.box.tl() + relief.origin);
    EdgePoint& point = patch.edge.emplace_back(
        EdgePoint{EdgeAboveSide(camera, {middle.x, middle.y}, normal, patch.z, relief.tolerance)});

    const cv::Point next = boundary[i].outside + core.box.tl();
    const cv::Point beyond = next + cv::Point(normal);
    if (!next.inside(window) || !beyond.inside(window)) {
      ++around.off_window;
      continue;
    }
    point.hidden = relief.height(next) > top + min_step;
    around.overhead += relief.height(next) > search.max_height + min_step;
    around.steps += std::abs(relief.height(beyond) - top) > min_step;
  }
  patch.objection = top > search.max_height ? "too high" : ObjectionTo(around, boundary.size());
  return patch;
}

}  // namespace

double DepthNoiseIn(const Frame& frame, const cv::Rect& window) {
  cv::Mat1f depth = frame.depth(window).clone();
  depth.setTo(kNoHeight, ~((depth > 0) & (depth < std::numeric_limits<float>::max())));
  return NoiseOf(depth);
}

std::vector<Patch> FindDepthPatches(const Frame& frame, const cv::Rect& window,
                                    const Search& search) {
  Relief relief{window.tl(), HeightsIn(frame, window, search.surface_z)};
  relief.tolerance = std::max(kMinTolerance, kToleranceInSigmas * NoiseOf(relief.height));

  std::vector<Patch> patches;
  for (const Blob& core : FindBlobs(LevelCores(relief, search.min_height), kMinCoreArea,
                                    std::numeric_limits<double>::infinity(), kCornerReach + 2)) {
    patches.push_back(PatchAround(core, relief, frame.camera, search));
  }
  return patches;
}

}  // namespace tandem::vision
