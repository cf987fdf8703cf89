#include "sim/belt.h"

#include "agents/robot/cell/layout.h"

namespace tandem::sim {
namespace {

constexpr double kRoomAtTheEnds = 0.05;  // So that all of the largest piece stays on.
constexpr double kTallestRider = 0.06;

}  // namespace

std::vector<Belt> Belt::Among(const std::vector<robot::Table>& tables) {
  std::vector<Belt> belts;
  for (const robot::Table& table : tables) {
    if (table.kind != robot::Table::Kind::kConveyor) continue;
    Belt belt(table);
    std::erase_if(belts, [&](const Belt& other) { return belt.Join(other.top_); });
    belts.push_back(std::move(belt));
  }
  return belts;
}

bool Belt::Join(const robot::Table& other) {
  constexpr double kRounding = 1e-6;
  const Eigen::AlignedBox2d both = AreaOf(top_).merged(AreaOf(other));
  const bool abuts = std::abs(both.volume() - top_.size.prod() - other.size.prod()) < kRounding;
  if (!abuts || !top_.v_W.isApprox(other.v_W) ||
      std::abs(top_.p_WT.z() - other.p_WT.z()) > kRounding) {
    return false;
  }
  top_.p_WT.head<2>() = both.center();
  top_.size = both.sizes();
  return true;
}

bool Belt::Carries(const Eigen::Vector3d& p_WP) const {
  const double height = p_WP.z() - top_.p_WT.z();
  return AreaOf(top_).contains(p_WP.head<2>()) && height > 0 && height < kTallestRider;
}

double Belt::HalfRun() const {
  return std::abs(top_.size.dot(top_.v_W.normalized())) / 2 - kRoomAtTheEnds;
}

bool Belt::IsAtEnd(const Eigen::Vector3d& p_WP) const {
  return Carries(p_WP) && (p_WP - top_.p_WT).head<2>().dot(top_.v_W.normalized()) > HalfRun();
}

Eigen::Vector3d Belt::WayBack() const {
  const Eigen::Vector2d way = -2 * HalfRun() * top_.v_W.normalized();
  return {way.x(), way.y(), 0};
}

}  // namespace tandem::sim
