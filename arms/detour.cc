#include "arms/detour.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "arms/inverse_kinematics.h"

namespace tandem::arms {
namespace {

using Eigen::VectorXd;

constexpr double kFurthestStray = 1.2;       // Of a joint, beyond the span between the two ends.
constexpr double kRoomToLimits = 0.02;       // Smoothing must not carry a joint to its limit.
constexpr double kLeastCosineOfTilt = 0.96;  // About 16 degrees.

void Bound(const ArmModel& model, Maze& maze) {
  maze.q_least = maze.q_from.cwiseMin(maze.q_to);
  maze.q_most = maze.q_from.cwiseMax(maze.q_to);
  for (int i = 0; i < model.dof(); ++i) {
    const JointLimits& limits = model.joints[i].limits;
    double& least = maze.q_least[i];
    double& most = maze.q_most[i];
    least = std::min(least, std::max(least - kFurthestStray, limits.min + kRoomToLimits));
    most = std::max(most, std::min(most + kFurthestStray, limits.max - kRoomToLimits));
  }
}

// Few postures at random have the tool pointing down, so each is turned until it does.
VectorXd DrawUpright(const Kinematics& arm, const Maze& maze, std::minstd_rand& random) {
  const auto share = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
  const VectorXd q_between = maze.q_from + share() * (maze.q_to - maze.q_from);
  VectorXd q(arm.dof());
  for (int i = 0; i < arm.dof(); ++i) q[i] = std::lerp(maze.q_least[i], maze.q_most[i], share());
  q = q_between + share() * (q - q_between);
  const auto upright = SolveIkLocally(arm, PointingDownAt(arm.X_WT(q).translation()), q);
  return upright.value_or(q).cwiseMax(maze.q_least).cwiseMin(maze.q_most);
}

}  // namespace

std::vector<VectorXd> FindDetour(const Kinematics& arm, const VectorXd& q_from,
                                 const VectorXd& q_to, std::vector<Obstacle> obstacles,
                                 const std::optional<Load>& load, double margin,
                                 const Detours& detours, int attempt) {
  for (Obstacle& obstacle : obstacles) {
    obstacle.box = {obstacle.box.min().array() - margin, obstacle.box.max().array() + margin};
  }
  CollisionWatch collisions(arm, obstacles, load);
  const PostureTest is_allowed = detours.fence ? detours.fence(q_from, q_to) : nullptr;
  Maze maze{.q_from = q_from, .q_to = q_to, .seed = 8 * detours.seed + attempt + 1};
  Bound(arm.model(), maze);
  maze.is_free = [&](const VectorXd& q) {
    if (load && -arm.X_WT(q).linear()(2, 2) < kLeastCosineOfTilt) return false;
    return !collisions.FindAt(q) && (!is_allowed || is_allowed(q));
  };
  std::minstd_rand random(maze.seed);
  maze.draw = [&] { return DrawUpright(arm, maze, random); };
  if (!maze.is_free(q_from) || !maze.is_free(q_to)) return {};
  return detours.find(maze);
}

}  // namespace tandem::arms
