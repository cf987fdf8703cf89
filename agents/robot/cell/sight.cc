#include "agents/robot/cell/sight.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"

namespace tandem::robot {
namespace {

using Eigen::Vector3d;

// The corners, the middle of each edge, and the centre.
std::vector<Vector3d> LandmarksOf(const Place& place) {
  std::vector<Vector3d> points;
  for (const double x : {-0.5, 0.0, 0.5}) {
    for (const double y : {-0.5, 0.0, 0.5}) {
      points.emplace_back(place.p_WP + Vector3d(x * place.size.x(), y * place.size.y(), 0));
    }
  }
  return points;
}

}  // namespace

bool IsInView(const Place& place, const vision::CameraModel& camera) {
  const Eigen::AlignedBox2d picture(Eigen::Vector2d::Zero(),
                                    Eigen::Vector2d(camera.width - 1, camera.height - 1));
  return std::ranges::all_of(LandmarksOf(place), [&](const Vector3d& p_WQ) {
    return (camera.X_WC.inverse() * p_WQ).z() > 0 && picture.contains(camera.Project(p_WQ));
  });
}

bool IsHidden(const Place& place, const vision::CameraModel& camera,
              std::span<const arms::LinkCapsule> capsules) {
  return std::ranges::any_of(LandmarksOf(place), [&](const Vector3d& p_WQ) {
    const arms::Capsule line_of_sight{camera.X_WC.translation(), p_WQ};
    return std::ranges::any_of(
        capsules, [&](const arms::Capsule& link) { return Distance(link, line_of_sight) < 0; });
  });
}

const Obstacle* FindScreen(const Place& place, const vision::CameraModel& camera,
                           const std::vector<Obstacle>& obstacles) {
  constexpr double kGirth = 1e-4;
  const auto found = std::ranges::find_if(obstacles, [&](const Obstacle& obstacle) {
    return std::ranges::any_of(LandmarksOf(place), [&](const Vector3d& p_WQ) {
      const arms::Capsule line_of_sight{camera.X_WC.translation(), p_WQ, kGirth};
      return Distance(line_of_sight, BodyOf(obstacle).box) < 0;
    });
  });
  return found == obstacles.end() ? nullptr : &*found;
}

Outline FootprintOf(const vision::CameraModel& camera, double z) {
  Outline footprint;
  for (const Eigen::Vector2d& pixel :
       CornersOf({Eigen::Vector2d::Zero(), Eigen::Vector2d(camera.width, camera.height)})) {
    const Vector3d ray_W = camera.X_WC.linear() * camera.RayThrough(pixel);
    const double depth = (z - camera.X_WC.translation().z()) / ray_W.z();
    if (!(depth > 0) || std::isinf(depth)) return {};
    footprint.emplace_back((camera.X_WC.translation() + depth * ray_W).head<2>());
  }
  return footprint;
}

vision::CameraModel Carried(vision::CameraModel model, const Mount& mount,
                            const arms::Kinematics& arm, const arms::Posture& q) {
  model.X_WC = arm.LinkPoses(q).at(mount.link) * mount.X_LM * model.X_WC;
  return model;
}

bool CanSee(const Place& place, const Camera& camera, const arms::Kinematics& arm,
            const arms::Posture& q) {
  constexpr double kTallestPiece = 0.05;
  std::vector<arms::LinkCapsule> capsules = arm.Capsules(q);
  if (!camera.mount) return !IsHidden(place, camera.model, capsules);

  // From so near, a piece's height counts, and so does the one that the tool may hold.
  const vision::CameraModel model = Carried(camera.model, *camera.mount, arm, q);
  const Vector3d up = kTallestPiece * Vector3d::UnitZ();
  const Place tops{.p_WP = place.p_WP + up, .size = place.size.array() + place.spot / 2};
  const Vector3d p_WT = arm.X_WT(q).translation();
  capsules.push_back({{p_WT, p_WT - up / 2, place.spot / 2}, arm.tool_link()});
  return IsInView(tops, model) && !IsHidden(place, model, capsules);
}

std::optional<Eigen::VectorXd> FindVantage(const Place& place, const Camera& camera,
                                           const arms::Planner& planner) {
  constexpr int kCorrections = 3;
  const arms::Kinematics& arm = planner.kinematics();
  for (const double height : {0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5}) {
    Vector3d p_WT = place.p_WP + height * Vector3d::UnitZ();
    std::optional<Eigen::VectorXd> q = planner.PostureAt(p_WT);
    // Each moves the tool by as much as the camera's axis misses the place's centre.
    for (int i = 0; q && i < kCorrections; ++i) {
      const Eigen::Isometry3d X_WC = Carried(camera.model, *camera.mount, arm, *q).X_WC;
      const Vector3d axis_W = X_WC.linear().col(2);
      if (axis_W.z() >= 0) return std::nullopt;
      const Vector3d to_place = place.p_WP - X_WC.translation();
      p_WT += to_place - axis_W * to_place.z() / axis_W.z();
      q = planner.PostureAt(p_WT);
    }
    if (q && CanSee(place, camera, arm, *q)) return q;
  }
  return std::nullopt;
}

}  // namespace tandem::robot
