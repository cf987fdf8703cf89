#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <Eigen/Core>

namespace tandem::arms {

using PostureTest = std::function<bool(const Eigen::VectorXd& q)>;

/// A search for a way from one posture to another.
struct Maze {
  Eigen::VectorXd q_from;
  Eigen::VectorXd q_to;
  Eigen::VectorXd q_least;
  Eigen::VectorXd q_most;
  PostureTest is_free;
  std::function<Eigen::VectorXd()> draw;  ///< A posture that is worth a try.
  std::uint32_t seed = 1;
};

/// Gives postures from `q_from` to `q_to` with free straight lines between them, or none.
using PathFinder = std::function<std::vector<Eigen::VectorXd>(const Maze&)>;

/// How a planner gets round what no arch clears.
struct Detours {
  PathFinder find;
  /// Where the arm may be on its way between two postures, obstacles apart. Empty for anywhere.
  std::function<PostureTest(const Eigen::VectorXd& q_from, const Eigen::VectorXd& q_to)> fence;
  std::uint32_t seed = 1;
};

}  // namespace tandem::arms
