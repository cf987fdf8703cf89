#include "agents/robot/devices/guard.h"

#include <cmath>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"

namespace tandem::robot {
namespace {

constexpr double kLookInterval = 0.008;
constexpr double kLongestMotion = 600;
constexpr double kLoadRadius = 0.05;  // The guard cannot see what the tool holds, so it assumes.
constexpr double kOutOfMind = 0.5;    // A zone that is this far from the working space.
constexpr double kRounding = 1e-9;
// The way out of a place is never quite the way in, so an arm that has stopped at the margin has
// this much of it to leave by. What is left is still more than half of a link's travel between
// looks.
constexpr double kLeeway = 0.005;

// The least room to the working space's edge that a motion may have, if it starts with that much.
double LeastClearance(double at_start) {
  const double with_leeway =
      std::clamp(at_start - 2 * kLeeway, Guard::kMargin - kLeeway, Guard::kMargin);
  return std::clamp(at_start - kRounding, 0.0, with_leeway);
}

}  // namespace

Guard::Guard(arms::Kinematics arm, Outline working_space, std::vector<Zone> zones)
    : arm_(std::move(arm)),
      working_space_(std::move(working_space)),
      zones_(ZonesNear(BoundsOf(working_space_), kOutOfMind, std::move(zones))) {}

std::vector<arms::LinkCapsule> Guard::LadenCapsules(const arms::Posture& q) const {
  std::vector<arms::LinkCapsule> capsules = arm_.Capsules(q);
  const Eigen::Vector3d p_WT = arm_.X_WT(q).translation();
  capsules.push_back({{p_WT, p_WT, kLoadRadius}, arm_.tool_link()});
  return capsules;
}

arms::PostureTest Guard::FenceBetween(const arms::Posture& q_from,
                                      const arms::Posture& q_to) const {
  struct Edge {
    const Outline* outline;
    Side side;
    double room;
  };
  std::vector<Edge> edges;
  const auto add = [&](const Outline& outline, Side side) {
    const double room = std::min(Clearance(outline, side, LadenCapsules(q_from), 2 * kMargin),
                                 Clearance(outline, side, LadenCapsules(q_to), 2 * kMargin));
    if (side == Side::kInside || room >= kMargin) edges.push_back({&outline, side, room});
  };
  add(working_space_, Side::kInside);
  for (const Zone& zone : zones_) add(zone.outline, Side::kOutside);
  return [this, edges](const Eigen::VectorXd& q) {
    const std::vector<arms::LinkCapsule> capsules = LadenCapsules(q);
    return std::ranges::all_of(edges, [&](const Edge& edge) {
      return Clearance(*edge.outline, edge.side, capsules, edge.room) >= edge.room - kRounding;
    });
  };
}

std::vector<double> Guard::ClearancesAt(const arms::Posture& q) const {
  const std::vector<arms::LinkCapsule> capsules = LadenCapsules(q);
  constexpr double kEnough = kMargin + 2 * kLeeway;
  std::vector<double> clearances = {Clearance(working_space_, Side::kInside, capsules, kEnough)};
  for (const Zone& zone : zones_) {
    clearances.push_back(Clearance(zone.outline, Side::kOutside, capsules, kMargin));
  }
  return clearances;
}

bool Guard::IsInWorkingSpace(const arms::Posture& q) const { return ClearancesAt(q)[0] >= kMargin; }

std::vector<std::string> Guard::ZonesAt(const arms::Posture& q) const {
  const std::vector<double> clearances = ClearancesAt(q);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    if (clearances[i + 1] < kMargin) names.push_back(zones_[i].name);
  }
  return names;
}

Guard::Survey Guard::Inspect(const arms::Trajectory& trajectory,
                             const std::function<bool(const std::string&)>& may_enter) const {
  if (trajectory.duration() > kLongestMotion) {
    return {Objection{"too_long", fmt::format("a motion may last {} s at most", kLongestMotion)}};
  }
  const std::vector<double> at_start = ClearancesAt(trajectory.q_start());
  Survey survey;
  for (int look = 0; look <= std::ceil(trajectory.duration() / kLookInterval); ++look) {
    const double t = look * kLookInterval;
    const Eigen::VectorXd q = trajectory.PostureAt(t);
    const std::vector<double> clearances = ClearancesAt(q);
    const auto encroaches = [&](std::size_t i) {
      const double least =
          i == 0 ? LeastClearance(at_start[i]) : std::max(at_start[i] - kRounding, 0.0);
      return clearances[i] < least;
    };
    const auto object = [&](std::string error, const std::string& trespass) {
      const Eigen::Vector3d p_WT = arm_.X_WT(q).translation();
      return Survey{Objection{std::move(error),
                              fmt::format("the arm would {}, with its tool at ({:.2f}, {:.2f})",
                                          trespass, p_WT.x(), p_WT.y())}};
    };

    if (encroaches(0)) return object("outside_working_space", "leave its working space");
    for (std::size_t i = 0; i < zones_.size(); ++i) {
      const std::string& zone = zones_[i].name;
      if (encroaches(i + 1) && !may_enter(zone)) {
        return object("zone_not_claimed", "enter the zone " + zone + " without its claim");
      }
      if (clearances[i + 1] < kMargin) survey.out_after[zone] = t + kLookInterval;
    }
  }
  return survey;
}

}  // namespace tandem::robot
