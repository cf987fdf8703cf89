#include "vision/verdict.h"

#include <algorithm>
#include <cmath>

#include "vision/projection.h"
#include "vision/shape_fit.h"

namespace tandem::vision {
namespace {

// As shares of the radius, a circle misses a pentagon by 0.055 and a hexagon by 0.038.
constexpr double kMaxMisfitPerRadius = 0.028;
constexpr double kMinLead = 1.2;  // The runner-up's misfit over the winner's.
constexpr double kMinLeadInStrain = 0.03;
constexpr double kMaxHiddenShare = 0.35;

std::string_view ObjectionToSize(double radius, double width, const Search& search) {
  if (radius > search.max_radius) return "too large";
  if (radius < search.min_radius) return "too small";
  if (width < search.min_width) return "too thin";
  return {};
}

/// Gives the verdict the name and pose of the shape that fits `edge`, if exactly one does.
void Classify(const Polygon& edge, const Moments& moments, double edge_noise,
              std::span<const Shape> shapes, Verdict& verdict) {
  struct Match {
    const Shape* shape;
    ShapeFit fit;
  };
  std::vector<Match> matches;
  for (const Shape& shape : shapes) matches.push_back({&shape, FitShape(shape, edge, moments)});
  std::erase_if(matches, [](const Match& match) { return !std::isfinite(match.fit.misfit); });
  if (matches.empty()) return;
  std::ranges::sort(matches, {}, [](const Match& match) { return match.fit.misfit; });

  bool contested = matches.size() > 1 && matches[1].fit.misfit < kMinLead * matches[0].fit.misfit;
  // Two that stretch into each other fit equally well, and the one that had to stretch less wins.
  if (contested && Stretches(*matches[0].shape) && Stretches(*matches[1].shape)) {
    const auto strain = [&](int i) { return std::abs(std::log(matches[i].fit.stretch)); };
    contested = std::abs(strain(0) - strain(1)) < kMinLeadInStrain;
    if (strain(1) < strain(0)) std::swap(matches[0], matches[1]);
  }
  const auto& [shape, fit] = matches.front();
  verdict.doubt = fit.misfit / std::hypot(edge_noise, kMaxMisfitPerRadius * moments.radius);
  if (verdict.doubt > 1 || contested) return;

  verdict.face.shape = shape->name;
  // Unlike the moments, the fit is not misled by a hidden corner.
  verdict.face.p_WP.head<2>() = fit.centroid;
  verdict.face.yaw = fit.yaw;
  verdict.face.radius = fit.radius;
}

}  // namespace

Verdict Judge(const Patch& patch, std::span<const Shape> shapes, const CameraModel& camera,
              const Search& search) {
  Verdict verdict{.objection = patch.objection, .inferred = patch.inferred, .whole = patch.whole};
  Detection& face = verdict.face;
  Polygon own_edge;
  for (const EdgePoint& point : patch.edge) {
    face.contour.push_back(point.pixel);
    verdict.plan.emplace_back(PointAtHeight(camera, point.pixel, patch.z).head<2>());
    if (!point.hidden) own_edge.push_back(verdict.plan.back());
  }
  const Moments moments = MomentsOf(verdict.plan);
  face.shape = kUnknownShape;
  face.p_WP = {moments.centroid.x(), moments.centroid.y(), patch.z};
  face.yaw = moments.long_axis;
  face.radius = moments.radius;

  const double pixel_size = PixelSizeAt(camera, face.p_WP);
  if (verdict.objection.empty()) {
    verdict.objection = ObjectionToSize(moments.radius, patch.width_px * pixel_size, search);
  }
  if (verdict.objection.empty()) {
    const double hidden_share =
        1 - static_cast<double>(own_edge.size()) / static_cast<double>(patch.edge.size());
    if (hidden_share <= kMaxHiddenShare) {
      Classify(own_edge, moments, patch.edge_noise_px * pixel_size, shapes, verdict);
    }
    // What cannot be seen might have made it a known shape.
    if (hidden_share > kMaxHiddenShare / 2 && face.shape == kUnknownShape) {
      verdict.objection = kPartlyHidden;
    }
  }
  if (verdict.objection.empty() && face.shape == kUnknownShape && patch.guess) {
    verdict.objection = kNoClearOutline;
  }
  face.centroid = camera.Project(face.p_WP);
  return verdict;
}

}  // namespace tandem::vision
