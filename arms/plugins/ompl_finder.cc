// OMPL seeds each of its generators from the clock, and stops by it. Here each one that matters is
// seeded from the maze, and the search stops by a count, so the same maze has the same answer.

#include <ompl/base/ScopedState.h>
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/datastructures/NearestNeighborsLinear.h>
#include <ompl/geometric/PathSimplifier.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>
#include <ompl/util/Console.h>

#include "arms/plugins/plugins.h"

namespace tandem::arms {
namespace {

namespace ob = ompl::base;
namespace og = ompl::geometric;

constexpr int kMostDraws = 3000;
constexpr double kLongestBranch = 0.6;  // Radians, over all joints.
constexpr double kLongestUncheckedStep = 0.02;

Eigen::Map<Eigen::VectorXd> ViewOf(const ob::State* state, const Maze& maze) {
  return {state->as<ob::RealVectorStateSpace::StateType>()->values, maze.q_from.size()};
}

class MazeSampler final : public ob::RealVectorStateSampler {
 public:
  MazeSampler(const ob::StateSpace* space, const Maze& maze)
      : RealVectorStateSampler(space), maze_(maze) {}

  void sampleUniform(ob::State* state) override { ViewOf(state, maze_) = maze_.draw(); }

 private:
  const Maze& maze_;
};

class SeededSimplifier final : public og::PathSimplifier {
 public:
  SeededSimplifier(const ob::SpaceInformationPtr& space, std::uint32_t seed)
      : PathSimplifier(space) {
    rng_.setLocalSeed(seed);
  }
};

ob::SpaceInformationPtr SpaceOf(const Maze& maze) {
  const auto joints = std::make_shared<ob::RealVectorStateSpace>();
  for (Eigen::Index i = 0; i < maze.q_from.size(); ++i) {
    joints->addDimension(maze.q_least[i], maze.q_most[i]);
  }
  joints->setStateSamplerAllocator(
      [&](const ob::StateSpace* space) { return std::make_shared<MazeSampler>(space, maze); });
  joints->setLongestValidSegmentFraction(kLongestUncheckedStep / joints->getMaximumExtent());
  auto space = std::make_shared<ob::SpaceInformation>(joints);
  space->setStateValidityChecker(
      [&](const ob::State* state) { return maze.is_free(ViewOf(state, maze)); });
  space->setup();
  return space;
}

std::vector<Eigen::VectorXd> Solve(const Maze& maze) {
  const ob::SpaceInformationPtr space = SpaceOf(maze);
  const ob::ScopedState<> from(space);
  const ob::ScopedState<> to(space);
  ViewOf(from.get(), maze) = maze.q_from;
  ViewOf(to.get(), maze) = maze.q_to;
  const auto problem = std::make_shared<ob::ProblemDefinition>(space);
  problem->setStartAndGoalStates(from, to);

  og::RRTConnect planner(space);
  planner.setProblemDefinition(problem);
  planner.setRange(kLongestBranch);
  planner.setNearestNeighbors<ompl::NearestNeighborsLinear>();
  int draws = 0;
  const ob::PlannerTerminationCondition is_spent([&] { return ++draws > kMostDraws; });
  if (planner.solve(is_spent) != ob::PlannerStatus::EXACT_SOLUTION) return {};

  auto& found = *problem->getSolutionPath()->as<og::PathGeometric>();
  SeededSimplifier simplifier(space, maze.seed);
  simplifier.reduceVertices(found);
  simplifier.shortcutPath(found, /*maxSteps=*/40, /*maxEmptySteps=*/20);
  simplifier.reduceVertices(found);
  simplifier.smoothBSpline(found, /*maxSteps=*/3);
  std::vector<Eigen::VectorXd> path;
  for (const ob::State* state : found.getStates()) path.emplace_back(ViewOf(state, maze));
  return path;
}

}  // namespace
}  // namespace tandem::arms

void TandemFindPath(const tandem::arms::Maze& maze, std::vector<Eigen::VectorXd>& path) {
  ompl::msg::noOutputHandler();
  path = tandem::arms::Solve(maze);
}
