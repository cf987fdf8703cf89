#include "tests/vision/scene.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <opencv2/imgcodecs.hpp>

#include "vision/projection.h"
#include "vision/shape.h"

namespace tandem::vision {
namespace {

const cv::Vec3b kWood(150, 190, 220);
const cv::Vec3b kWhite(240, 240, 240);

struct Ray {
  Eigen::Vector3d origin;
  Eigen::Vector3d direction;  ///< Scaled so that the distance along it is the depth.
};

struct Hit {
  double depth = 0;
  Eigen::Vector3d normal = Eigen::Vector3d::UnitZ();
};

std::optional<Hit> Intersect(const Ray& ray, const Prism& prism) {
  Hit entry{(prism.top - ray.origin.z()) / ray.direction.z()};
  double exit = (prism.bottom - ray.origin.z()) / ray.direction.z();
  Eigen::Vector2d from = prism.outline.back();
  for (const Eigen::Vector2d& to : prism.outline) {
    const Eigen::Vector2d outward(to.y() - from.y(), from.x() - to.x());
    const double approach = outward.dot(ray.direction.head<2>());
    const double depth = outward.dot(from - ray.origin.head<2>()) / approach;
    if (!std::signbit(approach)) {
      exit = std::min(exit, depth);
    } else if (depth > entry.depth) {
      entry = {depth, Eigen::Vector3d(outward.x(), outward.y(), 0).normalized()};
    }
    from = to;
  }
  return entry.depth <= exit ? std::optional(entry) : std::nullopt;
}

std::optional<Hit> Intersect(const Ray& ray, const Ball& ball) {
  const Eigen::Vector3d to_centre = ball.p_WB - ray.origin;
  const double nearest = to_centre.dot(ray.direction) / ray.direction.squaredNorm();
  const double slack =
      ball.radius * ball.radius - (to_centre - nearest * ray.direction).squaredNorm();
  if (slack < 0) return std::nullopt;
  const double depth = nearest - std::sqrt(slack) / ray.direction.norm();
  return Hit{depth, (depth * ray.direction - to_centre) / ball.radius};
}

Eigen::AlignedBox3d BoundsOf(const Prism& prism) {
  Eigen::AlignedBox3d box;
  for (const Eigen::Vector2d& corner : prism.outline) {
    for (const double z : {prism.bottom, prism.top}) {
      box.extend(Eigen::Vector3d(corner.x(), corner.y(), z));
    }
  }
  return box;
}

Eigen::AlignedBox3d BoundsOf(const Ball& ball) {
  const Eigen::Vector3d reach = Eigen::Vector3d::Constant(ball.radius);
  return {ball.p_WB - reach, ball.p_WB + reach};
}

template <typename Solid>
void Paint(const Solid& solid, const cv::Vec3b& colour, Frame& frame) {
  const Eigen::Vector3d light_W = Eigen::Vector3d(0.3, 0.2, 1).normalized();
  const CameraModel& camera = frame.camera;
  const cv::Rect window = WindowOn(camera, BoundsOf(solid));
  for (int v = window.y; v < window.br().y; ++v) {
    for (int u = window.x; u < window.br().x; ++u) {
      const Ray ray{camera.X_WC.translation(), camera.X_WC.linear() * camera.RayThrough({u, v})};
      const std::optional<Hit> hit = Intersect(ray, solid);
      if (!hit || hit->depth >= frame.depth(v, u)) continue;
      frame.depth(v, u) = static_cast<float>(hit->depth);
      frame.colour(v, u) = colour * (0.4 + 0.6 * std::max(0.0, hit->normal.dot(light_W)));
    }
  }
}

Frame BareTable(const CameraModel& camera) {
  Frame frame{camera, cv::Mat3b(camera.height, camera.width, kWood),
              cv::Mat1f(camera.height, camera.width)};
  const Eigen::Vector3d down_C = -camera.X_WC.linear().row(2);
  const double distance = camera.X_WC.translation().z();
  for (int v = 0; v < camera.height; ++v) {
    const double first = down_C.dot(camera.RayThrough({0, v}));
    const double step = down_C.x() / camera.fx;
    float* depth = frame.depth[v];
    for (int u = 0; u < camera.width; ++u) {
      depth[u] = static_cast<float>(distance / (first + u * step));
    }
  }
  return frame;
}

}  // namespace

void Scene::AddBin(const Eigen::Vector2d& centre, double side) {
  const double inner = side / 2;
  const double outer = inner + 0.008;
  const Polygon wall = {{inner, -outer}, {outer, -outer}, {outer, outer}, {inner, outer}};
  for (int i = 0; i < 4; ++i) {
    prisms.push_back({Placed(wall, centre, 1, i * EIGEN_PI / 2), 0.04, 0, {90, 90, 90}});
  }
}

Polygon Placed(const Polygon& outline, const Eigen::Vector2d& centre, double radius, double yaw) {
  Polygon placed;
  for (const Eigen::Vector2d& corner : outline) {
    placed.emplace_back(centre + radius * (Eigen::Rotation2Dd(yaw) * corner));
  }
  return placed;
}

const Polygon& OutlineOf(std::string_view name) {
  return std::ranges::find(BuiltInShapes(), name, &Shape::name)->outline;
}

CameraModel OverheadCamera() {
  CameraModel camera{.width = 640, .height = 480, .fx = 580, .fy = 580, .cx = 319.5, .cy = 239.5};
  camera.X_WC.translation().z() = 1.3;
  camera.X_WC.linear() = Eigen::Vector3d(1, -1, -1).asDiagonal();
  return camera;
}

Frame Render(const Scene& scene, const CameraModel& camera) {
  Frame frame = BareTable(camera);
  for (const Prism& prism : scene.prisms) Paint(prism, prism.colour, frame);
  for (const Ball& ball : scene.balls) Paint(ball, kWhite, frame);
  return frame;
}

Frame ThroughJpeg(Frame frame) {
  std::vector<uchar> bytes;
  cv::imencode(".jpg", frame.colour, bytes, {cv::IMWRITE_JPEG_QUALITY, 90});
  frame.colour = cv::imdecode(bytes, cv::IMREAD_COLOR);
  return frame;
}

}  // namespace tandem::vision
