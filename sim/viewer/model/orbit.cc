#include "sim/viewer/model/orbit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::viewer {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using std::numbers::pi;

constexpr double kFocalLength = 2.0;  // In heights of the picture.
constexpr double kMargin = 0.94;
constexpr double kNearest = 0.2;
constexpr double kFarthest = 100;

}  // namespace

const std::array<Orbit::Preset, 4> Orbit::kPresets = {{{"Overview", 0, 0.72},
                                                       {"Top", 0, pi / 2, true},
                                                       {"Side", -pi / 2, 0.3, true},
                                                       {"Back", pi, 0.72}}};

double Orbit::Preset::YawFor(double front) const {
  return yaw + (square ? front - std::remainder(front, pi / 2) : front);
}

void Orbit::Frame(std::span<const Vector3d> points, double yaw, double pitch,
                  const Vector2d& size) {
  yaw_ = yaw;
  pitch_ = pitch;
  if (points.empty()) return;

  // Each side of the picture is a plane through the eye. Slide each until it touches a point.
  const Eigen::Matrix3d R = R_WC();
  const Eigen::Array2d slope = kMargin / (2 * kFocalLength) * size.array() / size.y();
  Eigen::Array2d low = Eigen::Array2d::Constant(INFINITY);
  Eigen::Array2d high = -low;
  double depth = 0;
  for (const Vector3d& p_WQ : points) {
    const Vector3d p = R.transpose() * p_WQ;
    low = low.min(p.head<2>().array() + slope * p.z());
    high = high.max(p.head<2>().array() - slope * p.z());
    depth += p.z() / static_cast<double>(points.size());
  }
  const Eigen::Array2d centre = (low + high) / 2;
  distance_ = std::max(depth - ((low - high) / (2 * slope)).minCoeff(), kNearest);
  p_WT_ = R * Vector3d(centre.x(), centre.y(), depth);
}

void Orbit::Turn(const Vector2d& drag) {
  yaw_ -= pi * drag.x();
  pitch_ = std::clamp(pitch_ + pi * drag.y(), 0.0, pi / 2);
}

void Orbit::Pan(const Vector2d& drag) {
  p_WT_ -= R_WC().leftCols<2>() * drag * distance_ / kFocalLength;
}

void Orbit::Zoom(double notches) {
  distance_ = std::clamp(distance_ * std::pow(0.88, notches), kNearest, kFarthest);
}

vision::CameraModel Orbit::Eye(const Vector2d& size) const {
  const double f = kFocalLength * size.y();
  vision::CameraModel eye{
      static_cast<int>(size.x()), static_cast<int>(size.y()), f, f, size.x() / 2, size.y() / 2};
  eye.X_WC.linear() = R_WC();
  eye.X_WC.translation() = p_WT_ - distance_ * eye.X_WC.linear().col(2);
  return eye;
}

Eigen::Matrix3d Orbit::R_WC() const {
  Eigen::Matrix3d R;
  R.col(0) = Vector3d(-std::sin(yaw_), std::cos(yaw_), 0);
  R.col(2) = -Vector3d(std::cos(yaw_) * std::cos(pitch_), std::sin(yaw_) * std::cos(pitch_),
                       std::sin(pitch_));
  R.col(1) = R.col(2).cross(R.col(0));
  return R;
}

Ray RayThrough(const Vector2d& pixel, const vision::CameraModel& eye) {
  return {eye.X_WC.translation(), (eye.X_WC.linear() * eye.RayThrough(pixel)).normalized()};
}

std::optional<Vector2d> PixelOf(const Vector3d& p_WQ, const vision::CameraModel& eye) {
  if ((eye.X_WC.inverse() * p_WQ).z() < kNearest / 4) return std::nullopt;
  return eye.Project(p_WQ);
}

}  // namespace tandem::viewer
