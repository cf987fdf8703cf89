#include "agents/robot/behaviours/appraisal.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include <opencv2/core.hpp>

#include "agents/robot/behaviours/errand.h"
#include "agents/robot/cell/cell.h"
#include "vision/polygon.h"
#include "vision/projection.h"

namespace tandem::robot {
namespace {

bool HasNoSureOutline(const vision::Detection& piece) {
  return piece.shape == vision::kUnknownShape || piece.shape == "rectangle";
}

Eigen::Vector2d SidesOfLeastRectangleAround(const vision::Polygon& corners) {
  constexpr int kTurns = 45;
  std::optional<Eigen::Vector2d> least;
  for (int i = 0; i < kTurns; ++i) {
    const Eigen::Matrix2d turn = Eigen::Rotation2Dd(i * std::numbers::pi / 2 / kTurns).matrix();
    Eigen::AlignedBox2d box;
    for (const Eigen::Vector2d& corner : corners) box.extend(Eigen::Vector2d(turn * corner));
    if (!least || box.volume() < least->prod()) least = box.sizes();
  }
  return *least;
}

// Whether depth shows more than a speck, as low as a pile of pieces, where `counts` says in `area`.
template <class Counts>
bool ShowsAnything(const vision::Frame& frame, const Eigen::AlignedBox2d& area, double surface_z,
                   Counts counts) {
  constexpr double kLeastHeight = 0.008;
  constexpr double kLeastArea = 5e-5;
  const Eigen::AlignedBox3d space(
      Eigen::Vector3d(area.min().x(), area.min().y(), surface_z + kLeastHeight),
      Eigen::Vector3d(area.max().x(), area.max().y(), surface_z + kTallestPile));
  const cv::Rect window = vision::WindowOn(frame.camera, space);
  int pixels = 0;
  for (int v = window.y; v < window.br().y; ++v) {
    for (int u = window.x; u < window.br().x; ++u) {
      const Eigen::Vector3d p_WQ = vision::PointAtDepth(frame.camera, {u, v}, frame.depth(v, u));
      if (space.contains(p_WQ) && counts(p_WQ)) ++pixels;
    }
  }
  return pixels * std::pow(vision::PixelSizeAt(frame.camera, space.center()), 2) > kLeastArea;
}

bool HasNeighbour(const vision::Detection& piece, const vision::Frame& frame, double surface_z) {
  constexpr Range kBeyondItsRim = {0.003, 0.015};
  const Eigen::Vector2d p_WP = piece.p_WP.head<2>();
  const double reach = piece.radius + kBeyondItsRim.max;
  return ShowsAnything(frame, {p_WP.array() - reach, p_WP.array() + reach}, surface_z,
                       [&](const Eigen::Vector3d& p_WQ) {
                         const double distance = (p_WQ.head<2>() - p_WP).norm();
                         return distance > piece.radius + kBeyondItsRim.min && distance < reach;
                       });
}

// The share of a ring round P that differs from P, in height or in colour.
double BrokenShare(const vision::Frame& frame, const Eigen::Vector3d& p_WP, double radius) {
  constexpr int kPoints = 16;
  constexpr double kStep = 0.001;
  constexpr double kOtherColour = 30;
  const auto pixel_at = [&](const Eigen::Vector3d& p_WQ) {
    const Eigen::Vector2d pixel = frame.camera.Project(p_WQ);
    return cv::Point(std::clamp(cvRound(pixel.x()), 0, frame.depth.cols - 1),
                     std::clamp(cvRound(pixel.y()), 0, frame.depth.rows - 1));
  };
  const cv::Vec3f colour = frame.colour(pixel_at(p_WP));
  int broken = 0;
  for (int i = 0; i < kPoints; ++i) {
    const double angle = 2 * std::numbers::pi * i / kPoints;
    const cv::Point at =
        pixel_at(p_WP + radius * Eigen::Vector3d(std::cos(angle), std::sin(angle), 0));
    const double z = vision::PointAtDepth(frame.camera, {at.x, at.y}, frame.depth(at)).z();
    if (std::abs(z - p_WP.z()) > kStep ||
        cv::norm(cv::Vec3f(frame.colour(at)) - colour) > kOtherColour) {
      ++broken;
    }
  }
  return static_cast<double>(broken) / kPoints;
}

// The point of a face with the most of one body round it, of some that are drawn afresh each time,
// since the cup may miss even so.
Eigen::Vector3d FindHold(const vision::Detection& face, const vision::Frame& frame,
                         Random& random) {
  constexpr int kDraws = 400;
  constexpr double kLuck = 0.15;
  Eigen::Vector3d p_best = face.p_WP;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < kDraws; ++i) {
    Eigen::Vector3d p_WQ = face.p_WP;
    for (const int axis : {0, 1}) p_WQ[axis] += face.radius * random.Uniform(-0.7, 0.7);
    const double cost = 8 * BrokenShare(frame, p_WQ, 0.01) + BrokenShare(frame, p_WQ, 0.014) +
                        BrokenShare(frame, p_WQ, 0.018) + random.Uniform(0, kLuck);
    if (cost < std::exchange(least, std::min(least, cost))) p_best = p_WQ;
  }
  return p_best;
}

}  // namespace

void RejectCovered(vision::Findings& findings) {
  std::vector<vision::Detection> uncovered;
  for (const vision::Detection& piece : findings.pieces) {
    const auto covers_it = [&](const vision::Detection& other) {
      const Eigen::Vector3d offset = other.p_WP - piece.p_WP;
      return offset.z() > 0 && offset.head<2>().norm() < other.radius;
    };
    if (std::ranges::any_of(findings.pieces, covers_it)) {
      findings.rejected.push_back({piece.contour, "under another piece", piece.p_WP});
    } else {
      uncovered.push_back(piece);
    }
  }
  findings.pieces = std::move(uncovered);
}

void DoubtIfCrowded(vision::Detection& piece, const vision::Frame& frame, double surface_z,
                    double spot, Random& random) {
  constexpr double kSpotMargin = 0.002;
  const double largest = spot / 2 - kSpotMargin;
  const bool is_crowded = piece.shape == kUnclearShape ||
                          (HasNoSureOutline(piece) &&
                           (piece.radius > largest || HasNeighbour(piece, frame, surface_z)));
  if (!is_crowded) return;
  piece.p_WP = FindHold(piece, frame, random);
  piece.radius = largest;
  piece.shape = kUnclearShape;
}

bool MayBeToppled(const vision::Detection& piece, const vision::CameraModel& camera,
                  double surface_z) {
  constexpr double kLeastFill = 0.76;
  constexpr double kPixelsOfDoubt = 2.2;
  if (!HasNoSureOutline(piece) || piece.contour.size() < 3) return false;
  vision::Polygon corners;
  for (const Eigen::Vector2d& pixel : piece.contour) {
    corners.emplace_back(vision::PointAtHeight(camera, pixel, piece.p_WP.z()).head<2>());
  }
  const Eigen::Vector2d sides = SidesOfLeastRectangleAround(corners);
  const double height = piece.p_WP.z() - surface_z;
  const double doubt = kPixelsOfDoubt * vision::PixelSizeAt(camera, piece.p_WP);
  const bool is_oblong = std::abs(vision::MomentsOf(corners).area) > kLeastFill * sides.prod();
  const bool is_nearly_square = sides.maxCoeff() < 1.5 * sides.minCoeff();
  return is_oblong && height > (is_nearly_square ? sides.minCoeff() : sides.maxCoeff()) - doubt;
}

bool IsOccupied(const vision::Frame& frame, const Eigen::AlignedBox2d& area, double surface_z) {
  return ShowsAnything(frame, area, surface_z, [](const Eigen::Vector3d&) { return true; });
}

}  // namespace tandem::robot
