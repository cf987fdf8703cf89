#include "arms/timing.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

// A path q(s) is timed by choosing x = (ds/dt)^2 along it. In x the limits are linear, so one pass
// backward finds how fast the arm may be and still stop, and one forward how fast it can get there.
// This is the reachability analysis of TOPP-RA.
namespace tandem::arms {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kKnotInterval = 0.008;
constexpr int kStagesAWaypoint = 4;  // Even, so that no stage straddles two pieces of the path.
constexpr double kStageLength = 1.0 / kStagesAWaypoint;

// Plans leave some of each limit unused: braking in a bend needs acceleration to spare.
constexpr double kSpeedShare = 0.95;
constexpr double kAccelerationShare = 0.9;

double Square(double value) { return value * value; }

/// The uniform quadratic B-spline over some waypoints, with s = i at waypoint i. Piece i is the
/// parabola within half a unit of it. The first and the last are straight, so they hit their
/// points.
class Path {
 public:
  explicit Path(const std::vector<Waypoint>& waypoints) {
    for (size_t i = 0; i < waypoints.size(); ++i) {
      const VectorXd& q = waypoints[i].q;
      const size_t from = std::max<size_t>(i, 1);
      const size_t to = std::min(i + 1, waypoints.size() - 1);
      const VectorXd in = waypoints[from].q - waypoints[from - 1].q;
      const VectorXd out = waypoints[to].q - waypoints[to - 1].q;
      pieces_.push_back({q + (out - in) / 8, (in + out) / 2, out - in});
    }
  }

  [[nodiscard]] VectorXd At(double s) const {
    const double offset = s - std::round(s);
    const Piece& piece = PieceAt(s);
    return piece.middle + offset * (piece.slope + offset / 2 * piece.bend);
  }

  /// dq/ds of one joint.
  [[nodiscard]] double Slope(int joint, double s) const {
    return PieceAt(s).slope[joint] + (s - std::round(s)) * Bend(joint, s);
  }

  /// d^2q/ds^2 of one joint.
  [[nodiscard]] double Bend(int joint, double s) const { return PieceAt(s).bend[joint]; }

 private:
  struct Piece {
    VectorXd middle;
    VectorXd slope;
    VectorXd bend;
  };

  [[nodiscard]] const Piece& PieceAt(double s) const { return pieces_[std::lround(s)]; }

  std::vector<Piece> pieces_;
};

/// A short stretch of path on which x changes linearly from x_in to x_out, and what limits the two.
class Stage {
 public:
  Stage(const Path& path, double s_in, double max_pace, const ArmModel& model, double speed)
      : max_in_(Square(max_pace)), max_out_(max_in_) {
    bands_.reserve(2 * model.joints.size());
    for (int joint = 0; joint < model.dof(); ++joint) {
      const JointLimits& limits = model.joints[joint].limits;
      const double slope_in = path.Slope(joint, s_in);
      const double slope_out = path.Slope(joint, s_in + kStageLength);
      const double bend = path.Bend(joint, s_in + kStageLength / 2);

      // A joint's speed is slope * sqrt(x).
      const double max_speed = kSpeedShare * speed * limits.speed;
      max_in_ = std::min(max_in_, Square(max_speed / slope_in));
      max_out_ = std::min(max_out_, Square(max_speed / slope_out));

      // Its acceleration is bend * x + slope * (x_out - x_in) / (2 * length). That is linear in s,
      // so a limit kept at both ends is kept throughout.
      const double max_acceleration = kAccelerationShare * Square(speed) * limits.acceleration;
      const double gain_in = slope_in / (2 * kStageLength);
      const double gain_out = slope_out / (2 * kStageLength);
      Require(bend - gain_in, gain_in, max_acceleration);
      Require(-gain_out, bend + gain_out, max_acceleration);
    }
  }

  /// The greatest x_in from which the stage can be left at `x_out` or less.
  [[nodiscard]] double FastestIn(double x_out) const {
    double x_in = max_in_;
    for (const Band& band : bands_) {
      // The floor of each band must stay below x_out, and below the ceiling of every other.
      x_in = std::min(x_in, (std::min(x_out, max_out_) + band.width) / band.ratio);
      for (const Band& other : bands_) {
        const double closing = band.ratio - other.ratio;
        const double room = band.width + other.width;
        if (closing * x_in > room) x_in = room / closing;
      }
    }
    return x_in;
  }

  /// The greatest x_out that can be reached from `x_in`.
  [[nodiscard]] double FastestOut(double x_in) const {
    double x_out = max_out_;
    for (const Band& band : bands_) x_out = std::min(x_out, band.ratio * x_in + band.width);
    return x_out;
  }

 private:
  /// |x_out - ratio * x_in| <= width, with a positive ratio.
  struct Band {
    double ratio;
    double width;
  };

  /// Adds the condition |a * x_in + b * x_out| <= limit.
  void Require(double a, double b, double limit) {
    if (a * b < 0) {
      bands_.push_back({-a / b, limit / std::abs(b)});
      return;
    }
    // Where a joint turns back, haste at one end would force a crawl at the other. Cap both alike.
    const double cap = limit / std::abs(a + b);
    max_in_ = std::min(max_in_, cap);
    max_out_ = std::min(max_out_, cap);
  }

  double max_in_;
  double max_out_;
  std::vector<Band> bands_;
};

/// The greatest ds/dt at each border between stages, for a motion from rest to rest.
std::vector<double> FastestPaces(const std::vector<Stage>& stages) {
  std::vector<double> x(stages.size() + 1, 0.0);
  for (size_t i = stages.size() - 1; i > 0; --i) x[i] = stages[i].FastestIn(x[i + 1]);
  for (size_t i = 0; i < stages.size(); ++i) {
    x[i + 1] = std::min(x[i + 1], stages[i].FastestOut(x[i]));
  }
  for (double& value : x) value = std::sqrt(value);
  return x;
}

/// Postures a knot interval apart in time, from one end of the path to the other.
std::vector<VectorXd> SampleInTime(const Path& path, const std::vector<double>& paces) {
  std::vector<double> times = {0};
  for (size_t i = 1; i < paces.size(); ++i) {
    times.push_back(times.back() + 2 * kStageLength / (paces[i - 1] + paces[i]));
  }

  // Rounding up to whole intervals only slows the motion.
  const int intervals = static_cast<int>(std::ceil(times.back() / kKnotInterval));
  std::vector<VectorXd> samples;
  int stage = 0;
  for (int i = 0; i < intervals; ++i) {
    const double t = times.back() * i / intervals;
    while (times[stage + 1] < t) ++stage;
    const double elapsed = t - times[stage];
    const double share = elapsed / (times[stage + 1] - times[stage]);
    const double mean_pace = std::lerp(paces[stage], paces[stage + 1], share / 2);
    samples.push_back(path.At(stage * kStageLength + mean_pace * elapsed));
  }
  samples.push_back(path.At(static_cast<double>(paces.size() - 1) * kStageLength));
  return samples;
}

/// Over how many knots a change of acceleration must be spread to keep within the jerk limits.
int WindowFor(const ArmModel& model) {
  double time = 0;
  for (const Joint& joint : model.joints) {
    // At worst, acceleration swings from one extreme to the other.
    time = std::max(time, 2 * kAccelerationShare * joint.limits.acceleration / joint.limits.jerk);
  }
  return std::max(1, static_cast<int>(std::ceil(time / kKnotInterval)));
}

/// Control points from rest to rest, each the mean of `window` samples in a row.
MatrixXd MovingAverage(const std::vector<VectorXd>& samples, int window) {
  constexpr int kRepeats = 2;  // Of each end, to be at rest there.
  const int last = static_cast<int>(samples.size()) - 1;
  MatrixXd points(samples.front().size(), last + window + 2 * kRepeats);
  for (int i = 0; i < points.cols(); ++i) {
    const auto sample = [&](int age) -> const VectorXd& {
      return samples[std::clamp(i - kRepeats - age, 0, last)];
    };
    // Summing offsets leaves a mean of equal samples exactly equal to them.
    points.col(i) = sample(0);
    for (int age = 1; age < window; ++age) points.col(i) += (sample(age) - sample(0)) / window;
  }
  return points;
}

}  // namespace

double SmoothingTime(const ArmModel& model) { return (WindowFor(model) - 1) * kKnotInterval; }

Trajectory TimePath(const std::vector<Waypoint>& waypoints, const ArmModel& model, double speed) {
  if (waypoints.size() < 2) throw std::invalid_argument("a path needs at least two waypoints");

  const Path path(waypoints);
  std::vector<Stage> stages;
  for (size_t i = 0; i < (waypoints.size() - 1) * kStagesAWaypoint; ++i) {
    const double max_pace = waypoints[i / kStagesAWaypoint + 1].max_pace;
    stages.emplace_back(path, static_cast<double>(i) * kStageLength, max_pace, model, speed);
  }

  Trajectory trajectory(kKnotInterval,
                        MovingAverage(SampleInTime(path, FastestPaces(stages)), WindowFor(model)));

  // Speed is bounded only at the borders of stages, so on a coarse path it can bulge between them.
  constexpr double kRoundingAllowance = 1 + 1e-9;
  const double stretch = StretchNeeded(trajectory, model) * kRoundingAllowance;
  if (stretch <= 1) return trajectory;
  return {kKnotInterval * stretch, trajectory.control_points()};
}

}  // namespace tandem::arms
