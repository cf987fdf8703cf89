#include "sim/excuses.h"

#include <algorithm>
#include <array>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"

namespace tandem::sim {

bool IsToppled(const Piece& piece) {
  constexpr double kLeastCosineOfTilt = 0.9975;  // Four degrees; a table may slope by three.
  return std::abs(piece.X_WP().linear()(2, 2)) < kLeastCosineOfTilt;
}

bool Covers(const Piece& upper, const Piece& lower) {
  const Eigen::AlignedBox3d over = upper.Bounds();
  const Eigen::AlignedBox2d footprint(over.min().head<2>(), over.max().head<2>());
  const bool rests_on_table = over.min().z() < lower.Bounds().min().z() + 0.002;
  const double reach = rests_on_table ? lower.radius() / 3 : lower.radius();
  return over.max().z() > lower.Bounds().max().z() &&
         footprint.exteriorDistance(lower.p_WP().head<2>()) < reach;
}

bool Retrievability::Allows(const Piece& piece) {
  constexpr double kDoubt = 0.005;
  const Eigen::Vector3d p_WT(piece.p_WP().x(), piece.p_WP().y(), piece.Bounds().max().z());
  const robot::Place footprint{
      .p_WP = p_WT, .size = Eigen::Vector2d::Constant(2 * (piece.radius() + 2 * kDoubt))};
  const auto sees_it = [&](const robot::Camera& camera) {
    return !camera.mount && IsInView(footprint, camera.model);
  };
  if (std::ranges::none_of(cell_.cameras, sees_it)) return false;

  while (arms_.size() < cell_.arms.size()) {
    arms_.emplace_back(robot::AsDescribed(cell_), cell_.arms[arms_.size()]);
  }
  const std::array<Eigen::Vector3d, 4> errors = {
      {{kDoubt, 0, 0}, {-kDoubt, 0, 0}, {0, kDoubt, 0}, {0, -kDoubt, 0}}};
  return std::ranges::any_of(arms_, [&](const robot::Reach& arm) {
    return std::ranges::all_of(
        errors, [&](const Eigen::Vector3d& error) { return arm.To(p_WT + error).has_value(); });
  });
}

}  // namespace tandem::sim
