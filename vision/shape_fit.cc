#include "vision/shape_fit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <Eigen/Geometry>
#include <opencv2/core.hpp>

namespace tandem::vision {
namespace {

// F is the frame of the face's edge points, and S that of the shape.
using Points = std::vector<Eigen::Vector2d>;

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kMaxStretch = 1.35;
constexpr int kRefinements = 4;

struct Placement {
  Eigen::Vector2d p_FS;
  double yaw = 0;
  double scale = 1;
  double stretch = 1;  ///< A further scale, along the shape's x.
};

/// The point of an outline that is nearest to some other point, and the direction across the gap.
struct Foot {
  Eigen::Vector2d point;
  Eigen::Vector2d normal;
};

/// A shape's outline at some size, in S.
class Outline {
 public:
  Outline(const Shape& shape, const Placement& placement) {
    const Eigen::Vector2d scales(placement.scale * placement.stretch, placement.scale);
    Eigen::Vector2d from = shape.outline.back().cwiseProduct(scales);
    for (const Eigen::Vector2d& corner : shape.outline) {
      const Eigen::Vector2d to = corner.cwiseProduct(scales);
      sides_.push_back({from, (to - from).normalized(), (to - from).norm()});
      radius_ = std::max(radius_, to.norm());
      from = to;
    }
  }

  [[nodiscard]] Foot NearestTo(const Eigen::Vector2d& p_SQ) const {
    Foot foot{p_SQ, Eigen::Vector2d::Zero()};
    double least = std::numeric_limits<double>::infinity();
    for (const Side& side : sides_) {
      const double along = std::clamp(side.direction.dot(p_SQ - side.start), 0.0, side.length);
      const Eigen::Vector2d point = side.start + along * side.direction;
      if (const double gap = (p_SQ - point).squaredNorm(); gap < least) {
        least = gap;
        foot = {point, {side.direction.y(), -side.direction.x()}};
      }
    }
    return foot;
  }

  [[nodiscard]] double radius() const { return radius_; }

 private:
  struct Side {
    Eigen::Vector2d start;
    Eigen::Vector2d direction;
    double length;
  };

  std::vector<Side> sides_;
  double radius_ = 0;
};

double Misfit(const Outline& outline, const Placement& placement, const Points& edge) {
  const Eigen::Matrix2d R_SF = Eigen::Rotation2Dd(-placement.yaw).matrix();
  double sum = 0;
  for (const Eigen::Vector2d& p_FQ : edge) {
    const Eigen::Vector2d p_SQ = R_SF * (p_FQ - placement.p_FS);
    sum += (p_SQ - outline.NearestTo(p_SQ).point).squaredNorm();
  }
  return std::sqrt(sum / static_cast<double>(edge.size()));
}

/// Matches centroid and area, then tries yaws closely enough for refinement to find the best one.
Placement FirstGuess(const Shape& shape, const Points& edge, const Moments& face) {
  constexpr int kYawsPerTurn = 24;
  Placement best{face.centroid, 0, std::sqrt(face.area / MomentsOf(shape.outline).area)};
  if (shape.symmetry == 0) return best;

  const Outline outline(shape, best);
  double least = std::numeric_limits<double>::infinity();
  Placement trial = best;
  for (int i = 0; i * shape.symmetry < kYawsPerTurn; ++i) {
    trial.yaw = kTurn * i / kYawsPerTurn;
    if (const double misfit = Misfit(outline, trial, edge); misfit < least) {
      least = misfit;
      best = trial;
    }
  }
  return best;
}

/// One Gauss-Newton step on the distances from the edge points to their nearest sides.
Placement Refined(const Shape& shape, const Placement& placement, const Points& edge) {
  // In order: shifts along x and y, a turn, and the logarithms of scale and stretch. Lengths are
  // in units of the scale, so that one damping suits them all.
  using Step = cv::Vec<double, 5>;
  constexpr double kDamping = 1e-3;
  const bool turns = shape.symmetry != 0;
  const bool stretches = Stretches(shape);

  const Outline outline(shape, placement);
  const Eigen::Matrix2d R_SF = Eigen::Rotation2Dd(-placement.yaw).matrix();
  cv::Matx<double, 5, 5> curvature = kDamping * cv::Matx<double, 5, 5>::eye();
  Step pull;
  for (const Eigen::Vector2d& p_FQ : edge) {
    const Eigen::Vector2d p_SQ = R_SF * (p_FQ - placement.p_FS);
    const auto [foot, n] = outline.NearestTo(p_SQ);
    const Eigen::Vector2d q = foot / placement.scale;
    // How far each parameter moves the outline along its normal at the foot.
    const Step effect(n.x(), n.y(), turns ? q.x() * n.y() - q.y() * n.x() : 0, n.dot(q),
                      stretches ? n.x() * q.x() : 0);
    curvature += effect * effect.t();
    pull += effect * (n.dot(p_SQ - foot) / placement.scale);
  }
  const Step step = curvature.solve(pull, cv::DECOMP_CHOLESKY);
  return {placement.p_FS + placement.scale * R_SF.transpose() * Eigen::Vector2d(step[0], step[1]),
          placement.yaw + step[2], placement.scale * std::exp(step[3]),
          std::clamp(placement.stretch * std::exp(step[4]), 1 / kMaxStretch, kMaxStretch)};
}

}  // namespace

ShapeFit FitShape(const Shape& shape, const Points& edge, const Moments& face) {
  Placement placement = FirstGuess(shape, edge, face);
  for (int i = 0; i < kRefinements; ++i) placement = Refined(shape, placement, edge);

  const Outline outline(shape, placement);
  return {.centroid = placement.p_FS,
          .yaw = shape.symmetry == 0 ? 0 : std::remainder(placement.yaw, kTurn / shape.symmetry),
          .radius = outline.radius(),
          .stretch = placement.stretch,
          .misfit = Misfit(outline, placement, edge)};
}

}  // namespace tandem::vision
