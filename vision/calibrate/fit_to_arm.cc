#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <Eigen/SVD>
#include <fmt/core.h>

#include "vision/calibrate/fit.h"
#include "vision/calibrate/least_squares.h"
#include "vision/calibrate/views.h"

namespace tandem::vision {
namespace {

// Where each group starts among the parameters. A pose is a shift and then a turn.
constexpr int kCameraPose = 0;
constexpr int kBoardPose = 6;
constexpr int kPinhole = 12;
constexpr int kLensTerms = 16;
constexpr int kAllParameters = 20;

/// Everything that is fitted.
struct Rig {
  Calibration calibration;
  Eigen::Isometry3d X_TB = Eigen::Isometry3d::Identity();
};

Eigen::Matrix3d NearestRotation(const Eigen::Matrix3d& matrix) {
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(matrix, Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d u = svd.matrixU();
  if ((u * svd.matrixV()).determinant() < 0) u.col(2) *= -1;
  return u * svd.matrixV().transpose();
}

/// Places the camera as if the board's offset were known, then the board as if the camera's pose
/// were, and so on. It leans on the board's position, since one small view tells little of its
/// tilt.
Rig RoughRig(std::span<const View> views, const Board& board, const Calibration& lens) {
  constexpr int kRounds = 30;
  const auto count = static_cast<double>(views.size());
  std::vector<Eigen::Isometry3d> X_CB;
  Eigen::Vector3d mean_C = Eigen::Vector3d::Zero();
  for (const View& view : views) {
    mean_C += X_CB.emplace_back(BoardInCamera(view, board, lens)).translation() / count;
  }
  Rig rig{lens};
  Eigen::Isometry3d& X_WC = rig.calibration.camera.X_WC;
  for (int round = 0; round < kRounds; ++round) {
    Eigen::Matrix3d agreement = Eigen::Matrix3d::Zero();
    Eigen::Vector3d mean_W = Eigen::Vector3d::Zero();
    for (std::size_t i = 0; i < views.size(); ++i) {
      const Eigen::Vector3d p_WB = views[i].X_WT * rig.X_TB.translation();
      agreement += p_WB * (X_CB[i].translation() - mean_C).transpose();
      mean_W += p_WB / count;
    }
    X_WC.linear() = NearestRotation(agreement);
    X_WC.translation() = mean_W - X_WC.linear() * mean_C;

    Eigen::Matrix4d mean_X_TB = Eigen::Matrix4d::Zero();
    for (std::size_t i = 0; i < views.size(); ++i) {
      mean_X_TB += (views[i].X_WT.inverse() * X_WC * X_CB[i]).matrix() / count;
    }
    rig.X_TB.linear() = NearestRotation(mean_X_TB.topLeftCorner<3, 3>());
    rig.X_TB.translation() = mean_X_TB.topRightCorner<3, 1>();
  }
  return rig;
}

Eigen::Isometry3d SmallMotion(const Eigen::VectorXd& step, int first) {
  const Eigen::Vector3d turn = step.segment<3>(first + 3);
  return Eigen::Translation3d(step.segment<3>(first)) *
         Eigen::AngleAxisd(turn.norm(), turn.normalized());
}

Rig Stepped(Rig rig, const Eigen::VectorXd& step) {
  CameraModel& camera = rig.calibration.camera;
  camera.X_WC = camera.X_WC * SmallMotion(step, kCameraPose);
  rig.X_TB = rig.X_TB * SmallMotion(step, kBoardPose);
  if (step.size() == kPinhole) return rig;
  camera.fx *= std::exp(step[kPinhole]);
  camera.fy *= std::exp(step[kPinhole + 1]);
  camera.cx += camera.width * step[kPinhole + 2];
  camera.cy += camera.width * step[kPinhole + 3];
  for (int i = kLensTerms; i < kAllParameters; ++i) {
    rig.calibration.distortion[i - kLensTerms] += step[i];
  }
  return rig;
}

class RigFitter {
 public:
  RigFitter(const Board& board, bool fits_lens) : board_(board), fits_lens_(fits_lens) {}

  /// Moves `rig` to fit `views`, and returns the doubts of its parameters. A view that is off by
  /// much more than `tolerance_px` has little say.
  Eigen::VectorXd Improve(Rig& rig, std::span<const View> views, double tolerance_px) const {
    const Minimum minimum = MinimiseSquares(
        [&](const Eigen::VectorXd& step) {
          return Misses(Stepped(rig, step), views, tolerance_px);
        },
        fits_lens_ ? kAllParameters : kPinhole);
    rig = Stepped(rig, minimum.parameters);
    return minimum.doubts;
  }

 private:
  [[nodiscard]] Eigen::VectorXd Misses(const Rig& rig, std::span<const View> views,
                                       double tolerance_px) const {
    // An arm seldom reaches the corners of the image. What lenses are usually like keeps k1, k2, p1
    // and p2 from running wild out there, and gives way wherever the views say otherwise.
    const Eigen::Array4d usual_size(0.5, 0.1, 0.001, 0.001);
    const int corners = board_.columns * board_.rows;
    Eigen::VectorXd all(2 * corners * std::ssize(views) + usual_size.size());
    for (int i = 0; i < std::ssize(views); ++i) {
      const Eigen::VectorXd misses =
          PixelMisses(views[i], board_, rig.calibration, views[i].X_WT * rig.X_TB);
      const double excess = misses.squaredNorm() / corners / (tolerance_px * tolerance_px);
      const double cauchy_weight = excess > 0 ? std::sqrt(std::log1p(excess) / excess) : 1;
      all.segment(i * misses.size(), misses.size()) = cauchy_weight / kCornerNoisePx * misses;
    }
    all.tail<4>() = Eigen::Array4d(rig.calibration.distortion.data()) / usual_size;
    return all;
  }

  Board board_;
  bool fits_lens_;
};

void RequireDetermined(const Eigen::VectorXd& doubts) {
  // An error in the board's offset moves everything that the camera locates by as much.
  constexpr double kMaxOffsetDoubt = 0.002;
  constexpr double kMaxPositionDoubt = 0.02;
  const bool determined = doubts.segment<3>(kBoardPose).norm() < kMaxOffsetDoubt &&
                          doubts.segment<3>(kCameraPose).norm() < kMaxPositionDoubt &&
                          (doubts.size() == kPinhole || doubts[kPinhole] < kMaxFocalDoubt);
  if (determined) return;
  throw std::runtime_error(
      "the views do not determine the camera; show the board across the image and at several "
      "heights, with the tool tilted by 15 degrees or more in several directions");
}

}  // namespace

Calibration FitToArm(std::span<const View> views, const Board& board, int width, int height,
                     const std::optional<Calibration>& intrinsics) {
  const Calibration lens = intrinsics.value_or(OrdinaryLens(width, height));
  if (lens.camera.width != width || lens.camera.height != height) {
    throw std::runtime_error(fmt::format(
        "the images are {}x{}, but the lens was calibrated at {}x{}; use one size for both", width,
        height, lens.camera.width, lens.camera.height));
  }
  if (!std::ranges::all_of(views, [](const View& v) { return v.X_WT.matrix().allFinite(); })) {
    throw std::invalid_argument("a view's tool pose is not finite");
  }
  ViewSplit split = SplitViews(views, board, width, height);
  const RigFitter fitter(board, !intrinsics);
  Rig rig = RoughRig(split.fitted, board, lens);
  const BoardPlacer place = [&](const View& view) { return view.X_WT * rig.X_TB; };

  // From the rough start every view is far off, so the tolerance narrows by stages.
  constexpr double kFinalTolerancePx = 1;
  for (const double tolerance_px : {30.0, 5.0, kFinalTolerancePx}) {
    fitter.Improve(rig, split.fitted, tolerance_px);
  }
  DropOutliers(split, board, rig.calibration, place);
  RequireDetermined(fitter.Improve(rig, split.fitted, kFinalTolerancePx));
  rig.calibration.has_pose = true;
  rig.calibration.error = ErrorOnBoard(split.held_out, board, rig.calibration, place);
  return rig.calibration;
}

}  // namespace tandem::vision
