#include "sim/render/rasteriser.h"

#include <algorithm>
#include <cmath>

namespace tandem::sim {
namespace {

using Eigen::Vector3d;

constexpr double kNearest = 0.02;
constexpr double kAmbientLight = 0.45;
constexpr std::uint8_t kBackground = 40;

struct Paint {
  cv::Vec3b colour;
  std::uint16_t label;
};

// A function of the pixel that is linear in both coordinates.
struct Ramp {
  double per_u;
  double per_v;
  double offset;
};

// Not negative on the inner side of the edge from `a` to `b` of a triangle that faces the camera.
// Its two triangles compute it alike but for the sign, so no pixel falls between them.
Ramp EdgeOf(const Eigen::Vector2d& a, const Eigen::Vector2d& b) {
  return {b.y() - a.y(), a.x() - b.x(), a.y() * b.x() - a.x() * b.y()};
}

// Of a coordinate that is not negative. `std::ceil` is slow on a plain x86-64.
int CeilingOf(double coordinate) {
  const auto whole = static_cast<int>(coordinate);
  return whole < coordinate ? whole + 1 : whole;
}

class Canvas {
 public:
  explicit Canvas(vision::Frame& frame) : frame_(frame), camera_(frame.camera) {}

  // `normal_C` need not be a unit vector.
  void Fill(const std::array<Vector3d, 3>& corners_C, const Vector3d& normal_C, Paint paint) {
    // On the plane n.p = k, the pixel whose ray is r has a depth of k / n.r.
    const Vector3d n = normal_C / normal_C.dot(corners_C[0]);
    const Ramp inverse_depth{
        n.x() / camera_.fx, n.y() / camera_.fy,
        n.z() - n.x() * camera_.cx / camera_.fx - n.y() * camera_.cy / camera_.fy};

    // Cutting off what is behind the camera leaves up to four corners.
    std::array<Eigen::Vector2d, 4> pixels;
    int count = 0;
    for (int i = 0; i < 3; ++i) {
      const Vector3d& from = corners_C[i];
      const Vector3d& to = corners_C[(i + 1) % 3];
      if (from.z() >= kNearest) pixels[count++] = Project(from);
      if ((from.z() >= kNearest) != (to.z() >= kNearest)) {
        pixels[count++] = Project(from + (to - from) * (kNearest - from.z()) / (to.z() - from.z()));
      }
    }
    for (int i = 2; i < count; ++i) Scan(pixels[0], pixels[i - 1], pixels[i], inverse_depth, paint);
  }

 private:
  [[nodiscard]] Eigen::Vector2d Project(const Vector3d& p_C) const {
    return {camera_.fx * p_C.x() / p_C.z() + camera_.cx,
            camera_.fy * p_C.y() / p_C.z() + camera_.cy};
  }

  void Scan(const Eigen::Vector2d& a, const Eigen::Vector2d& b, const Eigen::Vector2d& c,
            const Ramp& inverse_depth, Paint paint) {
    const Eigen::Array2d low = a.cwiseMin(b).cwiseMin(c).array().max(0);
    const Eigen::Array2d high = a.cwiseMax(b).cwiseMax(c).array().min(
        Eigen::Array2d(camera_.width - 1, camera_.height - 1));
    if ((low > high).any()) return;
    const std::array edges = {EdgeOf(a, b), EdgeOf(b, c), EdgeOf(c, a)};
    const auto last = static_cast<int>(high.y());
    for (int v = CeilingOf(low.y()); v <= last; ++v) {
      double left = low.x();
      double right = high.x();
      for (const Ramp& edge : edges) {
        const double at_zero = edge.per_v * v + edge.offset;
        if (edge.per_u > 0) left = std::max(left, -at_zero / edge.per_u);
        if (edge.per_u < 0) right = std::min(right, -at_zero / edge.per_u);
      }
      if (left <= right) Span(v, left, right, inverse_depth, paint);
    }
  }

  void Span(int v, double left, double right, Ramp inverse_depth, Paint paint) {
    float* depths = frame_.depth[v];
    cv::Vec3b* colours = frame_.colour[v];
    std::uint16_t* labels = frame_.labels[v];
    const double at_zero = inverse_depth.per_v * v + inverse_depth.offset;
    const auto last = static_cast<int>(right);
    for (int u = CeilingOf(left); u <= last; ++u) {
      const auto depth = static_cast<float>(1 / (inverse_depth.per_u * u + at_zero));
      if (depths[u] != 0 && depths[u] <= depth) continue;
      depths[u] = depth;
      colours[u] = paint.colour;
      labels[u] = paint.label;
    }
  }

  vision::Frame& frame_;
  const vision::CameraModel& camera_;
};

cv::Vec3b Shade(const Eigen::Vector3f& colour, double facing_the_light) {
  const double light =
      255 * (kAmbientLight + (1 - kAmbientLight) * std::max(facing_the_light, 0.0));
  return {cv::saturate_cast<uchar>(light * colour.z()),
          cv::saturate_cast<uchar>(light * colour.y()),
          cv::saturate_cast<uchar>(light * colour.x())};
}

// A bit for each edge of the picture that the point is beyond, by a pixel or more.
unsigned EdgesPassed(const vision::CameraModel& camera, const Vector3d& p_C) {
  const double u = camera.fx * p_C.x() + camera.cx * p_C.z();
  const double v = camera.fy * p_C.y() + camera.cy * p_C.z();
  return (u < -p_C.z() ? 1 : 0) | (u > camera.width * p_C.z() ? 2 : 0) | (v < -p_C.z() ? 4 : 0) |
         (v > camera.height * p_C.z() ? 8 : 0);
}

}  // namespace

// It is, unless it is outside one of the four planes through the camera and its picture's edges.
bool MayBeInView(const vision::CameraModel& camera, const Eigen::Vector3d& p_WP, double radius) {
  const Eigen::Vector3d p_CP = camera.X_WC.inverse() * p_WP;
  const Eigen::Vector3d first = camera.RayThrough({-1, -1});
  const Eigen::Vector3d last = camera.RayThrough({camera.width, camera.height});
  const std::array<Eigen::Vector3d, 4> inwards = {
      {{1, 0, -first.x()}, {-1, 0, last.x()}, {0, 1, -first.y()}, {0, -1, last.y()}}};
  return std::ranges::all_of(inwards, [&](const Eigen::Vector3d& normal_C) {
    return normal_C.normalized().dot(p_CP) > -radius;
  });
}

vision::Frame BlankFrame(const vision::CameraModel& camera) {
  const cv::Size size(camera.width, camera.height);
  return {camera, cv::Mat3b(size, cv::Vec3b::all(kBackground)), cv::Mat1f(size, 0.0F),
          cv::Mat1w(size, std::uint16_t{0})};
}

void Draw(const Mesh& mesh, const Eigen::Isometry3d& X_WM, std::uint16_t label,
          vision::Frame& frame) {
  const Eigen::Isometry3d X_CW = frame.camera.X_WC.inverse();
  const Eigen::Isometry3d X_CM = X_CW * X_WM;
  const Vector3d to_light_C = X_CW.linear() * Vector3d(0.3, 0.2, 1).normalized();
  std::vector<Vector3d> vertices_C;
  vertices_C.reserve(mesh.vertices.size());
  unsigned passed_by_all = ~0U;
  for (const Eigen::Vector3f& p_M : mesh.vertices) {
    passed_by_all &= EdgesPassed(frame.camera, vertices_C.emplace_back(X_CM * p_M.cast<double>()));
  }
  if (passed_by_all != 0) return;

  Canvas canvas(frame);
  for (const auto& [i, j, k] : mesh.triangles) {
    const std::array corners = {vertices_C[i], vertices_C[j], vertices_C[k]};
    const Vector3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if (normal.dot(corners[0]) >= 0) continue;
    canvas.Fill(corners, normal,
                {Shade(mesh.colour, normal.dot(to_light_C) / normal.norm()), label});
  }
}

}  // namespace tandem::sim
