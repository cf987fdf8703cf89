#include "vision/colour_patches.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <opencv2/imgproc.hpp>

#include "vision/mask.h"
#include "vision/neck.h"
#include "vision/polygon.h"
#include "vision/projection.h"
#include "vision/shade.h"

namespace tandem::vision {
namespace {

// Colours are BGR from 0 to 255, and slopes are distances between colours, per pixel.
constexpr std::array kEdgeSlopes = {1.0, 1.5, 2.2, 3.3, 5.0, 7.5, 11.0, 17.0};
constexpr double kRidgeOverSlope = 1.5;                   // Weaker ridges than this are noise.
constexpr std::array kLikelyHeights = {0.75, 1.0, 1.25};  // As shares of the assumed height.
constexpr double kBlurPx = 0.7;
constexpr int kBlurredCornerReach = 6;   // Pixels by which a sharp corner outruns the core.
constexpr double kFaintShade = 0.25;     // A change of light too slight to be worth a rejection.
constexpr double kWorkingRadiusPx = 12;  // The smallest piece is shrunk to this, if it is larger.

/// A window of the image, scaled and smoothed so that edges are a pixel or two wide.
struct Picture {
  cv::Point origin;
  double shrink = 1;
  cv::Mat3f colour;

  [[nodiscard]] Eigen::Vector2d InImage(const cv::Point2d& p) const {
    return {origin.x + (p.x + 0.5) * shrink - 0.5, origin.y + (p.y + 0.5) * shrink - 0.5};
  }

  [[nodiscard]] cv::Vec3f At(const cv::Point2d& p) const {
    const double x = std::clamp(p.x, 0.0, colour.cols - 1.0);
    const double y = std::clamp(p.y, 0.0, colour.rows - 1.0);
    const int col = std::min(cvFloor(x), colour.cols - 2);
    const int row = std::min(cvFloor(y), colour.rows - 2);
    const auto along = [&](int r) {
      return colour(r, col) + (x - col) * (colour(r, col + 1) - colour(r, col));
    };
    return along(row) + (y - row) * (along(row + 1) - along(row));
  }
};

Picture PictureOf(const cv::Mat3b& image, const cv::Rect& window, double shrink) {
  Picture picture{window.tl(), shrink};
  cv::Mat3b shrunk;
  cv::resize(image(window), shrunk, {}, 1 / shrink, 1 / shrink, cv::INTER_AREA);
  shrunk.convertTo(picture.colour, CV_32F);
  cv::GaussianBlur(picture.colour, picture.colour, {}, kBlurPx);
  return picture;
}

cv::Mat1f RootOfChannelSum(const cv::Mat& squares) {
  cv::Mat1f sum;
  cv::transform(squares, sum, cv::Matx13f::ones());
  cv::sqrt(sum, sum);
  return sum;
}

cv::Mat1f SlopesOf(const cv::Mat3f& colour) {
  constexpr double kSobelGain = 8;
  cv::Mat dx;
  cv::Mat dy;
  cv::Sobel(colour, dx, CV_32F, 1, 0, 3, 1 / kSobelGain);
  cv::Sobel(colour, dy, CV_32F, 0, 1, 3, 1 / kSobelGain);
  return RootOfChannelSum(dx.mul(dx) + dy.mul(dy));
}

/// The colour of the table near `box`: what most of the neighbourhood looks like.
cv::Vec3f TableColourAround(const cv::Rect& box, const cv::Mat3f& colour) {
  const cv::Point reach(box.width, box.height);
  const cv::Rect near = cv::Rect(box.tl() - reach, box.br() + reach) & cv::Rect({}, colour.size());
  constexpr int kSamplesPerSide = 24;
  cv::Mat3f samples;
  cv::resize(colour(near), samples, {kSamplesPerSide, kSamplesPerSide}, 0, 0, cv::INTER_NEAREST);
  return MedianColour(samples, cv::Mat1b::ones(samples.size()));
}

/// Walks outwards from `start` to the first ridge of slope. The steepest one might be the foot of
/// the piece, which often stands out more than its top edge does.
cv::Point2d FirstEdge(const Picture& picture, const cv::Point2d& start, const cv::Point2d& normal,
                      double min_slope) {
  constexpr double kStep = 0.5;
  constexpr int kFirstStep = -3;
  constexpr int kLastStep = 8;
  const auto slope_at = [&](int step) {
    const cv::Point2d p = start + step * kStep * normal;
    return cv::norm(picture.At(p + kStep * normal) - picture.At(p - kStep * normal)) / (2 * kStep);
  };
  double before = slope_at(kFirstStep - 1);
  double here = slope_at(kFirstStep);
  for (int step = kFirstStep; step <= kLastStep; ++step) {
    const double after = slope_at(step + 1);
    if (here >= min_slope && here >= before && here > after) {
      const double vertex = (after - before) / (2 * (2 * here - before - after));
      return start + (step + vertex) * kStep * normal;
    }
    before = here;
    here = after;
  }
  return start;
}

/// The pixels near `core` that have its colour, to within what an edge of `slope` would change.
cv::Mat1b FaceAround(const Blob& core, const cv::Mat3f& colour, const cv::Vec3f& own,
                     double slope) {
  constexpr double kEdgeWidthPx = 3;
  const cv::Mat difference = colour(core.box) - cv::Scalar(own);
  const cv::Mat1b alike = RootOfChannelSum(difference.mul(difference)) < kEdgeWidthPx * slope;
  return alike & Grown(core.mask, kBlurredCornerReach);
}

/// Whether the colour steps at `edge`, rather than drifting as it does in a shadow or on a curve.
bool IsStep(const Picture& picture, const cv::Point2d& edge, const cv::Point2d& normal) {
  constexpr double kReachPx = 1.5;
  constexpr double kLeastStep = 10;
  return cv::norm(picture.At(edge + kReachPx * normal) - picture.At(edge - kReachPx * normal)) >
         kLeastStep;
}

bool IsCompact(const Patch& patch) {
  constexpr double kLeastShareOfHull = 0.8;
  Polygon outline;
  for (const EdgePoint& point : patch.edge) outline.push_back(point.pixel);
  return MomentsOf(outline).area > kLeastShareOfHull * MomentsOf(ConvexHull(outline)).area;
}

/// The patch whose edge is the first ridge steeper than `min_slope` around `face`.
Patch Outlined(const Blob& face, const Picture& picture, double min_slope, double z) {
  constexpr double kLeastShareOfSteps = 0.85;
  Patch patch{.z = z, .edge_noise_px = kEdgeNoisePx * picture.shrink};
  const std::vector<Crack> boundary = TraceBoundary(face.mask);
  if (boundary.empty()) return patch;
  std::vector<float> gains;
  double steps = 0;
  for (size_t i = 0; i < boundary.size(); ++i) {
    if (!(boundary[i].outside + face.box.tl()).inside({{}, picture.colour.size()})) {
      patch.objection = "cut by the border";
    }
    const cv::Point2d normal = NormalAt(boundary, i);
    const cv::Point2d start = boundary[i].middle() + cv::Point2d(face.box.tl());
    const cv::Point2d edge = FirstEdge(picture, start, normal, min_slope);
    patch.edge.push_back({picture.InImage(edge)});
    gains.push_back(static_cast<float>(normal.dot(edge - start)));
    steps += IsStep(picture, edge, normal);
  }
  patch.width_px = (InscribedWidth(face.mask) + 2 * Median(gains)) * picture.shrink;
  patch.guess =
      steps < kLeastShareOfSteps * static_cast<double>(boundary.size()) || !IsCompact(patch);
  return patch;
}

/// Empty if the core is just some of the table, fenced in by noise or grain.
std::optional<Patch> PatchAround(const Blob& core, const Picture& picture, double slope, double z) {
  const cv::Vec3f own = MedianColour(picture.colour(core.box), core.mask);
  const cv::Vec3f table = TableColourAround(core.box, picture.colour);
  const bool shade = IsShadeOf(table, own);
  if (shade && cv::norm(own - table) < kMaxTint + kFaintShade * cv::norm(table))
    return std::nullopt;

  const Blob face{core.box, FaceAround(core, picture.colour, own, slope)};
  Patch patch = Outlined(face, picture, kRidgeOverSlope * slope, z);
  if (shade && patch.objection.empty()) patch.objection = "a shade of the table";
  return patch;
}

/// The table is what most of the picture's rim looks like, however much of the middle is covered.
cv::Mat1b UnlikeTheTable(const cv::Mat3f& colour) {
  cv::Mat1b rim(colour.size(), 255);
  rim(cv::Rect(1, 1, colour.cols - 2, colour.rows - 2)) = 0;
  const cv::Vec3f table = MedianColour(colour, rim);
  cv::Mat1b unlike(colour.size());
  std::transform(colour.begin(), colour.end(), unlike.begin(), [&](const cv::Vec3f& own) {
    constexpr double kLeastContrast = 3 * kMaxTint;
    return cv::norm(own - table) > kLeastContrast && !IsShadeOf(table, own, /*least=*/0.2) ? 255
                                                                                           : 0;
  });
  return unlike;
}

/// Things that are patterned, shiny or rounded have no face of one colour, but they do stand out.
std::vector<Patch> WholeThings(const Picture& picture, double min_area, double max_side, double z) {
  constexpr double kLeastSlope = 5;
  std::vector<Patch> things;
  for (Blob& blob : FindBlobs(UnlikeTheTable(picture.colour), min_area, max_side, 2)) {
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(blob.mask, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    cv::fillPoly(blob.mask, outlines, 255);
    Patch thing = Outlined(blob, picture, kLeastSlope, z);
    thing.guess = true;
    thing.whole = true;
    if (thing.objection.empty()) things.push_back(std::move(thing));
  }
  return things;
}

/// The sides of a dark piece look like its top. Takes `patch` for the whole of a piece of this
/// height, and returns its top: the part of it that is still inside when lowered to the table.
Patch WithoutSides(const Patch& patch, const CameraModel& camera, double height) {
  Polygon silhouette;
  for (const EdgePoint& point : patch.edge) silhouette.push_back(point.pixel);
  const Eigen::Vector2d middle = MomentsOf(silhouette).centroid;
  const Eigen::Vector3d p_WP = PointAtHeight(camera, middle, patch.z);
  const Eigen::Vector2d drop = camera.Project(p_WP - height * Eigen::Vector3d::UnitZ()) - middle;

  Patch top = patch;
  top.whole = false;
  top.inferred = true;
  top.guess = true;
  top.edge.clear();
  for (const Eigen::Vector2d& pixel : silhouette) {
    const bool has_foot = Contains(silhouette, pixel + drop);
    const bool is_foot = Contains(silhouette, pixel - drop);
    if (has_foot != is_foot) top.edge.push_back({is_foot ? pixel - drop : pixel});
  }
  top.width_px -= drop.norm() / 2;
  return top;
}

}  // namespace

std::vector<Patch> FindColourPatches(const Frame& frame, const cv::Rect& window,
                                     const Search& search) {
  const double z = search.surface_z + search.assumed_height;
  const cv::Point middle = (window.tl() + window.br()) / 2;
  const double pixel_size =
      PixelSizeAt(frame.camera, PointAtHeight(frame.camera, {middle.x, middle.y}, z));
  const double shrink = std::max(1.0, search.min_radius / pixel_size / kWorkingRadiusPx);
  // Either the camera looks away from the surface, or no piece fits in the window.
  if (!(pixel_size > 0) || std::min(window.width, window.height) < kBlurredCornerReach * shrink)
    return {};

  const Picture picture = PictureOf(frame.colour, window, shrink);
  const cv::Mat1f slopes = SlopesOf(picture.colour);
  const double min_core_area = std::pow(search.min_radius / pixel_size / shrink, 2) / 3;
  const double max_core_side = 2 * search.max_radius / pixel_size / shrink;

  std::vector<Patch> patches = WholeThings(picture, 3 * min_core_area, max_core_side, z);
  const auto infer_tops = [&](const Patch& patch) {
    for (const double share : kLikelyHeights) {
      patches.push_back(WithoutSides(patch, frame.camera, share * search.assumed_height));
    }
  };
  // A side only a pixel or two wide blurs the edge of the top, and leaves the whole outline sharp.
  for (const Patch& thing : std::vector(patches)) infer_tops(thing);
  for (const double slope : kEdgeSlopes) {
    for (const Blob& core :
         FindBlobs(slopes < slope, min_core_area, max_core_side, kBlurredCornerReach + 2)) {
      const std::optional<Patch> patch = PatchAround(core, picture, slope, z);
      if (!patch || patch->edge.empty()) continue;
      patches.push_back(*patch);
      if (!patch->objection.empty()) continue;
      std::ranges::move(PartAtNeck(*patch), std::back_inserter(patches));
      infer_tops(*patch);
    }
  }
  return patches;
}

}  // namespace tandem::vision
