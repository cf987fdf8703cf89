#include "vision/rivals.h"

#include <algorithm>
#include <tuple>

namespace tandem::vision {
namespace {

bool Overlap(const Verdict& a, const Verdict& b) {
  const Eigen::Vector2d p_WA = a.face.p_WP.head<2>();
  const Eigen::Vector2d p_WB = b.face.p_WP.head<2>();
  if ((p_WA - p_WB).norm() > std::max(a.face.radius, b.face.radius)) return false;
  return Contains(a.plan, p_WB) || Contains(b.plan, p_WA);
}

/// The pixels that a piece may cover with its top and sides, should it be taller than assumed.
Polygon Silhouette(const Verdict& piece, const CameraModel& camera, const Search& search) {
  constexpr double kTallestOverAssumed = 1.5;
  constexpr double kSlack = 1.1;
  const Eigen::Vector2d p_WP = piece.face.p_WP.head<2>();
  const double top = piece.face.p_WP.z();
  std::vector<Eigen::Vector2d> pixels;
  for (const Eigen::Vector2d& point : piece.plan) {
    const Eigen::Vector2d p_WQ = p_WP + kSlack * (point - p_WP);
    for (const double z : {top, top - kTallestOverAssumed * search.assumed_height}) {
      pixels.push_back(camera.Project({p_WQ.x(), p_WQ.y(), z}));
    }
  }
  return ConvexHull(pixels);
}

bool LiesWithin(const Polygon& contour, const Polygon& silhouette) {
  constexpr double kMinShare = 0.8;
  const auto within = std::ranges::count_if(
      contour, [&](const Eigen::Vector2d& pixel) { return Contains(silhouette, pixel); });
  return static_cast<double>(within) >= kMinShare * static_cast<double>(contour.size());
}

/// Whether `thing` is mostly one face that was seen by itself, and so is that face and its sides.
bool HasAMainFace(const Verdict& thing, const std::vector<Verdict>& verdicts) {
  constexpr double kLeastShare = 0.4;
  const double area = MomentsOf(thing.plan).area;
  return std::ranges::any_of(verdicts, [&](const Verdict& face) {
    return !face.whole && face.objection.empty() && Overlap(thing, face) &&
           MomentsOf(face.plan).area > kLeastShare * area;
  });
}

}  // namespace

std::vector<Verdict> SettleRivals(std::vector<Verdict> verdicts, const CameraModel& camera,
                                  const Search& search) {
  for (Verdict& thing : verdicts) {
    if (thing.whole && HasAMainFace(thing, verdicts)) thing.objection = "the side of a piece";
  }
  std::erase_if(verdicts, [](const Verdict& v) { return v.whole && !v.objection.empty(); });
  std::ranges::stable_sort(verdicts, {}, [](const Verdict& verdict) {
    return std::tuple(!verdict.objection.empty(), verdict.face.shape == kUnknownShape,
                      verdict.whole, verdict.inferred, verdict.doubt);
  });
  std::vector<Verdict> kept;
  for (Verdict& verdict : verdicts) {
    if (std::ranges::none_of(kept, [&](const Verdict& surer) { return Overlap(surer, verdict); })) {
      kept.push_back(std::move(verdict));
    }
  }

  for (const Verdict& piece : kept) {
    if (!piece.objection.empty()) continue;
    const Polygon silhouette = Silhouette(piece, camera, search);
    for (Verdict& other : kept) {
      if (&other == &piece || !other.objection.empty()) continue;
      if (LiesWithin(other.face.contour, silhouette)) other.objection = "the side of a piece";
    }
  }
  return kept;
}

}  // namespace tandem::vision
