#include "arms/franka/motion.h"

#include <gtest/gtest.h>

#include "arms/franka/panda.h"
#include "arms/planner.h"
#include "arms/timing.h"
#include "tests/arms/examples.h"
#include "tests/arms/franka/fake_panda.h"

namespace tandem::arms::franka {
namespace {

using Eigen::Vector3d;
using Eigen::VectorXd;

constexpr double kContactForce = 5;

/// One motion of a fake arm, cycle by cycle.
struct Trial {
  explicit Trial(const Trajectory& planned, Until until = Until::kEnd)
      : trajectory(planned), motion(planned, until, kContactForce) {
    arm.state.q = arm.state.q_d = planned.q_start();
  }

  /// Runs to the end. `arrives` says whether each cycle's command does, and may change the scene.
  void Run(const std::function<bool(int cycle)>& arrives = [](int) { return true; }) {
    constexpr int kGiveUp = 60'000;
    for (cycles = 0; cycles < kGiveUp; ++cycles) {
      visited.push_back(arm.state.q_d);
      const bool in_time = arrives(cycles);
      // Of two late cycles, one is never seen and the other is answered too late.
      if (in_time || cycles % 2 == 0) last = motion.Step(arm.state);
      arm.Take(in_time ? std::optional(last.q) : std::nullopt);
      if (last.last) return;
    }
    ADD_FAILURE() << "the motion never ended";
  }

  /// The furthest that the flange has been from its planned path, in metres.
  [[nodiscard]] double Stray() const {
    const auto p_BF = [](const VectorXd& q) -> Vector3d {
      return PandaKinematics().X_WT(q).translation();
    };
    std::vector<Vector3d> path;
    for (double t = 0; t < trajectory.duration() + 0.002; t += 0.002) {
      path.push_back(p_BF(trajectory.PostureAt(t)));
    }
    double worst = 0;
    for (std::size_t i = 0; i < visited.size(); i += 10) {
      const Vector3d p = p_BF(visited[i]);
      double nearest = (p - path[0]).norm();
      for (std::size_t j = 1; j < path.size(); ++j) {
        const Vector3d step = path[j] - path[j - 1];
        const double along = (p - path[j - 1]).dot(step) / (step.squaredNorm() + 1e-30);
        nearest = std::min(nearest, (path[j - 1] + std::clamp(along, 0.0, 1.0) * step - p).norm());
      }
      worst = std::max(worst, nearest);
    }
    return worst;
  }

  [[nodiscard]] double DistanceFromEnd() const {
    return (arm.state.q_d.matrix() - trajectory.q_end()).cwiseAbs().maxCoeff();
  }
  [[nodiscard]] bool IsAtRest() const {
    return arm.state.dq_d.isZero(1e-6) && arm.state.ddq_d.isZero(1e-3);
  }
  [[nodiscard]] double Height() const {
    return PandaKinematics().X_WT(arm.state.q_d.matrix()).translation().z();
  }

  Trajectory trajectory;
  Motion motion;
  FakeJoints arm;
  Command last;
  int cycles = 0;
  std::vector<Joints> visited;
};

Planner PlannerAt(double speed) { return {PandaKinematics(), {}, kReady, speed}; }

/// From one random place on a table to another, as the planner would have it.
Trajectory RandomTransfer(std::mt19937& random, double speed = 1) {
  const auto place = [&] {
    const double bearing = Uniform(-1.5, 1.5, random);
    const double reach = Uniform(0.35, 0.7, random);
    return Vector3d(reach * std::cos(bearing), reach * std::sin(bearing), 0.15);
  };
  const Planner planner = PlannerAt(speed);
  const VectorXd q_from = planner.PostureAt(place()).value();
  return std::get<Trajectory>(planner.Approach(q_from, place()));
}

/// As fast as the joints allow, through random postures.
Trajectory RandomDash(std::mt19937& random) {
  const ArmModel& model = PandaKinematics().model();
  std::vector<Waypoint> waypoints(4);
  for (Waypoint& waypoint : waypoints) waypoint.q = RandomPosture(model, random);
  const Trajectory timed = TimePath(waypoints, model);
  return {timed.knot_interval() * StretchNeeded(timed, model) * (1 + 1e-9), timed.control_points()};
}

Trajectory Descent() { return std::get<Trajectory>(PlannerAt(0.1).Lift(kReady.matrix(), -0.05)); }

TEST(PandaModel, AgreesWithTheShippedUrdf) {
  const Kinematics shipped(Panda(), Eigen::Isometry3d::Identity(), {.length = 0});
  std::mt19937 random(1);
  const VectorXd q = RandomPosture(shipped.model(), random);
  EXPECT_TRUE(PandaKinematics().X_WT(q).isApprox(shipped.X_WT(q), 1e-12));
  for (const auto limit : {&JointLimits::min, &JointLimits::max, &JointLimits::speed,
                           &JointLimits::acceleration, &JointLimits::jerk}) {
    for (int i = 0; i < kJoints; ++i) {
      EXPECT_EQ(PandaLimits(limit)[i], shipped.model().joints[i].limits.*limit);
    }
  }
}

TEST(ControlLoop, SendsTheSamplesOfAGentleTrajectoryUnchanged) {
  Trial trial(Swing(kReady));
  trial.Run();
  for (std::size_t cycle = 2; cycle < trial.visited.size(); ++cycle) {
    // The first command only holds the arm where it is, and the second is the trajectory's first.
    const VectorXd planned = trial.trajectory.PostureAt((cycle - 1) * kCycle);
    ASSERT_TRUE((trial.visited[cycle].matrix() - planned).isZero(1e-6)) << "at cycle " << cycle;
  }
  EXPECT_EQ(trial.motion.ending(), Ending::kArrived);
  EXPECT_EQ(trial.motion.progress().elapsed, trial.trajectory.duration());
  EXPECT_TRUE(trial.IsAtRest());
}

TEST(ControlLoop, SlowsATrajectoryThatUsesTheWholeOfALimitAndKeepsToItsPath) {
  std::mt19937 random(2);
  for (int i = 0; i < 10; ++i) {
    Trial trial(RandomDash(random));
    trial.Run();
    EXPECT_LT(trial.arm.worst_share, 0.92);
    EXPECT_LT(trial.Stray(), 2e-5);  // The chords by which it is measured are that far off.
    EXPECT_LT(trial.DistanceFromEnd(), 1e-5);
  }
}

TEST(ControlLoop, KeepsTheFlangeBelowThePandasTopSpeed) {
  const Joints outstretched{-1.5, 1.2, 0, -0.5, 0, 1.7, 0};
  Trial trial(Swing(outstretched, 3, 2.5));
  trial.Run();
  double fastest = 0;
  for (std::size_t i = 1; i < trial.visited.size(); ++i) {
    const auto p = [&](std::size_t at) -> Vector3d {
      return PandaKinematics().X_WT(trial.visited[at].matrix()).translation();
    };
    fastest = std::max(fastest, (p(i) - p(i - 1)).norm() / kCycle);
  }
  EXPECT_LE(fastest, 1.55);
  EXPECT_GT(fastest, 1.5);
}

TEST(ControlLoop, SurvivesNineteenLatePacketsAtAnyMoment) {
  std::mt19937 random(3);
  for (int i = 0; i < 400; ++i) {
    Trial trial(i % 2 == 0 ? RandomTransfer(random) : RandomDash(random));
    const int first = static_cast<int>(Uniform(0, 1100, random) * trial.trajectory.duration());
    trial.Run([&](int cycle) { return cycle < first || cycle >= first + 19; });
    ASSERT_LE(trial.arm.worst_share, 1) << "in trial " << i;
    ASSERT_EQ(trial.motion.ending(), Ending::kArrived) << "in trial " << i;
    ASSERT_LT(trial.DistanceFromEnd(), 2e-5);
    ASSERT_TRUE(trial.IsAtRest());
  }
}

TEST(ControlLoop, ArrivesThoughAThirdOfItsPacketsAreLate) {
  std::mt19937 random(5);
  for (int i = 0; i < 20; ++i) {
    Trial trial(RandomTransfer(random));
    trial.Run([&](int) { return Uniform(0, 3, random) > 1; });
    EXPECT_LE(trial.arm.worst_share, 1);
    EXPECT_EQ(trial.motion.ending(), Ending::kArrived);
    EXPECT_LT(trial.Stray(), 0.002);
  }
}

TEST(ControlLoop, GivesUpWhenTooFewPacketsArriveToKeepToThePath) {
  std::mt19937 random(6);
  int given_up = 0;
  for (int i = 0; i < 20; ++i) {
    Trial trial(RandomDash(random));
    trial.Run([&](int cycle) { return cycle % 19 == 0 || trial.motion.braking(); });
    if (trial.motion.mishap() == Motion::Mishap::kNone) continue;
    ++given_up;
    EXPECT_EQ(trial.motion.mishap(), Motion::Mishap::kStrayed);
    EXPECT_EQ(trial.motion.ending(), Ending::kFault);
    EXPECT_TRUE(trial.IsAtRest());
  }
  EXPECT_GT(given_up, 0);
}

TEST(ControlLoop, BrakesAlongThePathFromAnyMoment) {
  std::mt19937 random(7);
  for (int i = 0; i < 100; ++i) {
    Trial trial(i % 2 == 0 ? RandomTransfer(random) : RandomDash(random));
    const int when = static_cast<int>(Uniform(0, 1000, random) * trial.trajectory.duration());
    trial.Run([&](int cycle) {
      if (cycle == when) trial.motion.Brake(Ending::kStopped);
      return true;
    });
    ASSERT_LE(trial.arm.worst_share, 1);
    ASSERT_EQ(trial.motion.ending(), Ending::kStopped);
    ASSERT_LT(trial.Stray(), 1e-4);
    ASSERT_TRUE(trial.IsAtRest());
    ASSERT_LT(trial.cycles - when, 450);  // Joint 2 alone needs 300 cycles from its top speed.
  }
}

TEST(ControlLoop, MakesUpASmallDifferenceAtTheStart) {
  Trial trial(Swing(kReady));
  trial.arm.state.q_d[3] += kStartTolerance;
  const Joints q_d = trial.arm.state.q_d;
  trial.Run();
  EXPECT_TRUE((trial.visited[1] == q_d).all());
  EXPECT_LT(trial.arm.worst_share, 1);
  EXPECT_LT(trial.DistanceFromEnd(), 1e-5);
}

TEST(ControlLoop, MovesNothingIfTheArmIsElsewhere) {
  Trial trial(Swing(kReady));
  trial.arm.state.q_d[3] += 0.01;
  trial.Run();
  EXPECT_EQ(trial.motion.mishap(), Motion::Mishap::kDisplaced);
  EXPECT_EQ(trial.arm.worst_share, 0);
}

TEST(ControlLoop, ReportsTheWorstRateOfSuccess) {
  Trial trial(Swing(kReady));
  trial.Run([&](int cycle) {
    trial.arm.state.success_rate = cycle < 100 ? cycle / 100.0 : cycle == 500 ? 0.93 : 1;
    return true;
  });
  EXPECT_EQ(trial.motion.progress().success_rate, 0.93);
}

TEST(Press, EndsOnARiseInForceWhateverTheEstimateWasBefore) {
  constexpr double kStiffness = 5000;
  Trial trial(Descent(), Until::kContact);
  const double surface = trial.Height() - 0.04;
  trial.Run([&](int) {
    trial.arm.state.force_B.z() = 8 - kStiffness * std::max(0.0, surface - trial.Height());
    return true;
  });
  EXPECT_EQ(trial.motion.ending(), Ending::kContact);
  EXPECT_GT(surface - trial.Height(), kContactForce / kStiffness);
  EXPECT_LT(surface - trial.Height(), kContactForce / kStiffness + 0.001);
}

TEST(Press, IsNotEndedByAForceAcrossTheToolOrWhileLeaving) {
  const auto ending = [](const Trajectory& trajectory, Until until, const Vector3d& force_B) {
    Trial trial(trajectory, until);
    trial.Run([&](int cycle) {
      if (cycle == 200) trial.arm.state.force_B = force_B;
      return true;
    });
    return trial.motion.ending();
  };
  const Trajectory rise = std::get<Trajectory>(PlannerAt(0.1).Lift(kReady.matrix(), 0.05));
  EXPECT_EQ(ending(Descent(), Until::kContact, {0, 0, -20}), Ending::kContact);
  EXPECT_EQ(ending(Descent(), Until::kContact, {20, 0, 0}), Ending::kArrived);
  EXPECT_EQ(ending(Descent(), Until::kEnd, {0, 0, -20}), Ending::kArrived);
  EXPECT_EQ(ending(rise, Until::kContact, {0, 0, -20}), Ending::kArrived);
  EXPECT_EQ(ending(Swing(kReady), Until::kContact, {0, 0, -20}), Ending::kArrived);
}

}  // namespace
}  // namespace tandem::arms::franka
