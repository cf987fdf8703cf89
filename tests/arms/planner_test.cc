#include "arms/planner.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include <gmock/gmock.h>

#include "tests/arms/examples.h"

namespace tandem::arms {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using Eigen::VectorXd;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::VariantWith;

constexpr Load kPiece{.radius = 0.028, .height = 0.04};
constexpr double kLift = 0.06;
constexpr double kOvertravel = 0.003;

/// An arm of the L-shaped factory, and the centres of the places that it serves.
struct Station {
  Vector2d base;
  double yaw;
  Vector2d park;
  std::vector<Vector2d> places;
};

const Vector2d kExchange(0.1, 0.1);
const Vector2d kFeeder(-0.08, -0.38);
const Station kSupplier{{-0.4, 0}, 0, {-0.36, -0.36}, {kFeeder}};
const Station kSorterA{{0.62, -0.2},
                       std::numbers::pi / 2,
                       {0.52, 0.14},
                       {{0.66, 0.22}, {0.88, 0.22}, {1.1, 0.22}, {1.1, 0}}};
const Station kSorterC{
    {-0.2, 0.62}, 0, {0.14, 0.52}, {{0.22, 0.66}, {0.22, 0.88}, {0.22, 1.1}, {0, 1.1}}};

Vector3d At(const Vector2d& point, double z) { return {point.x(), point.y(), z}; }

Obstacle Block(const std::string& name, const Vector2d& centre, const Vector2d& size, double bottom,
               double top) {
  return {name, {At(centre - size / 2, bottom), At(centre + size / 2, top)}};
}

std::vector<Obstacle> Furniture() {
  std::vector<Obstacle> all = {Block("table A", {1.1, 0}, {1.2, 1}, -0.05, 0),
                               Block("table B", {0, 0}, {1, 1}, -0.05, 0),
                               Block("table C", {0, 1.1}, {1, 1.2}, -0.05, 0)};
  for (const Station& sorter : {kSorterA, kSorterC}) {
    for (const Vector2d& bin : sorter.places) {
      for (const double side : {-0.1025, 0.1025}) {
        all.push_back(Block("a bin", bin + Vector2d(side, 0), {0.005, 0.21}, 0, 0.04));
        all.push_back(Block("a bin", bin + Vector2d(0, side), {0.21, 0.005}, 0, 0.04));
      }
    }
  }
  return all;
}

/// Strings plans together, as an agent would.
struct Worker {
  Worker(const ArmModel& model, const Station& station,
         const std::vector<Obstacle>& obstacles = Furniture())
      : arm(model,
            Eigen::Translation3d(At(station.base, 0)) *
                Eigen::AngleAxisd(station.yaw, Vector3d::UnitZ()),
            Tool{}),
        q_park(FindRestPosture(arm, At(station.park, 0.2)).value()),
        q(q_park),
        planner(arm, obstacles, q_park) {}

  Trajectory Follow(const Plan& plan) {
    if (const auto* refusal = std::get_if<Refusal>(&plan))
      throw std::runtime_error(refusal->reason);
    const auto& trajectory = std::get<Trajectory>(plan);
    EXPECT_EQ(trajectory.q_start(), q);
    q = trajectory.q_end();
    return trajectory;
  }

  Trajectory Approach(const Vector2d& point, const std::optional<Load>& load = {}) {
    return Follow(planner.Approach(q, At(point, kPiece.height), load));
  }
  Trajectory Lift(const std::optional<Load>& load = {}) {
    return Follow(planner.Lift(q, kLift, load));
  }
  Trajectory Park() { return Follow(planner.MoveTo(q, q_park)); }

  [[nodiscard]] Vector3d Tip(const Trajectory& trajectory, double t) const {
    return arm.X_WT(trajectory.PostureAt(t)).translation();
  }

  Kinematics arm;
  VectorXd q_park;
  VectorXd q;
  Planner planner;
};

/// A 3 x 3 grid over a place, out to where the widest piece has 5 mm to spare.
std::vector<Vector2d> PointsOf(const Vector2d& place) {
  std::vector<Vector2d> points;
  for (const double x : {-0.067, 0.0, 0.067}) {
    for (const double y : {-0.067, 0.0, 0.067}) points.emplace_back(place + Vector2d(x, y));
  }
  return points;
}

TEST(Planner, ServesEveryPointOfTheFactory) {
  for (const Station& station : {kSupplier, kSorterA, kSorterC}) {
    Worker worker(Panda(), station);
    const std::vector<Vector2d> exchange = PointsOf(kExchange);
    for (const Vector2d& place : station.places) {
      for (size_t i = 0; i < exchange.size(); ++i) {
        const Vector2d point = PointsOf(place)[i];
        SCOPED_TRACE(testing::Message() << point.transpose());
        for (const std::optional<Load>& load : {std::optional<Load>(), std::optional(kPiece)}) {
          for (const Vector2d& stop : {point, exchange[i], point}) {
            ASSERT_NO_THROW(worker.Approach(stop, load));
            ASSERT_NO_THROW(worker.Lift(load));
          }
          ASSERT_NO_THROW(worker.Park());
          ASSERT_NO_THROW(worker.Approach(exchange[i], load));
          ASSERT_NO_THROW(worker.Park());
          EXPECT_EQ(worker.q, worker.q_park);
        }
      }
    }
  }
}

TEST(Planner, MovesALoadOnlyVerticallyWhileItIsLow) {
  for (const ArmModel& model : {Panda(), Stacker()}) {
    Worker worker(model, kSupplier);
    worker.Approach(kFeeder);
    const Trajectory carry = worker.Approach(kExchange, kPiece);
    for (double t = 0; t < carry.duration(); t += 0.002) {
      const Vector3d p_WT = worker.Tip(carry, t);
      if (p_WT.z() - kPiece.height > 0.05) continue;
      const Vector2d below = p_WT.head<2>();
      ASSERT_LT(std::min((below - kFeeder).norm(), (below - kExchange).norm()), 2e-4)
          << model.name << " at " << p_WT.z();
    }
    EXPECT_NEAR(worker.Tip(carry, carry.duration()).z(), kPiece.height - kOvertravel, 1e-5);
  }
}

TEST(Planner, TouchesSlowlyEnoughToStopWithinTheLip) {
  for (const ArmModel& model : {Panda(), Stacker()}) {
    Worker worker(model, kSupplier);
    const Trajectory descent = worker.Approach(kFeeder);
    const double surface = kPiece.height + 0.001;  // A little higher than expected.
    double t = 0;
    while (worker.Tip(descent, t).z() > surface) t += 0.001;
    EXPECT_LT((worker.Tip(descent, t) - worker.Tip(descent, t + 0.001)).norm() / 0.001, 0.055);

    const Trajectory stop = Brake(descent, t, model);
    EXPECT_LT(surface - worker.Tip(stop, stop.duration()).z(), worker.arm.tool().compliance);
  }
}

TEST(Planner, ResumesASlowedMotionAsGentlyAsItBeganIt) {
  constexpr double kSpeed = 0.2;
  const Worker worker(Panda(), kSupplier);
  const Planner slow(worker.arm, Furniture(), worker.q_park, kSpeed);
  const auto whole = std::get<Trajectory>(slow.Approach(worker.q, At(kExchange, kPiece.height)));
  const VectorXd q_stop = Brake(whole, whole.duration() / 3, Panda()).q_end();

  const Trajectory rest = slow.Resume(whole, q_stop).value();
  EXPECT_TRUE(rest.q_start().isApprox(q_stop));
  EXPECT_TRUE(rest.q_end().isApprox(whole.q_end()));
  EXPECT_LT(rest.duration(), whole.duration());
  // From rest, no joint gains more speed than the slowed limit on acceleration allows.
  constexpr double kSoon = 0.05;
  VectorXd q = q_stop;
  VectorXd v = q_stop;
  rest.Sample(kSoon, q, v);
  for (int i = 0; i < rest.dof(); ++i) {
    EXPECT_LE(std::abs(v[i]), kSpeed * kSpeed * Panda().joints[i].limits.acceleration * kSoon);
  }
}

TEST(Planner, CarriesAPieceHalfAMetreBriskly) {
  Worker worker(Panda(), kSupplier);
  worker.Approach(kFeeder);
  Worker pausing = worker;
  EXPECT_LT(worker.Approach(kExchange, kPiece).duration(), 1.22);

  // A lift of its own ends at rest, which costs about a tenth of a second.
  const double lift = pausing.Lift(kPiece).duration();
  EXPECT_LT(lift + pausing.Approach(kExchange, kPiece).duration(), 1.35);
}

TEST(Planner, ReturnsToThePointThatItLeft) {
  Worker worker(Panda(), kSupplier);
  const VectorXd q_first = worker.Approach(kFeeder).q_end();
  EXPECT_EQ(worker.Approach(kFeeder).q_end(), q_first);
  worker.Park();
  EXPECT_LT(worker.Park().duration(), 0.15);
}

TEST(Planner, ArchesOverWhatIsInTheWay) {
  const std::vector<Obstacle> fence = {Block("the fence", {0.05, -0.14}, {0.3, 0.01}, 0, 0.15)};
  Worker unaware(Panda(), kSupplier, {});
  Worker aware(Panda(), kSupplier, fence);
  unaware.Approach(kFeeder);
  aware.Approach(kFeeder);
  EXPECT_THAT(FindCollision(aware.arm, unaware.Approach(kExchange), fence),
              Optional(HasSubstr("the fence")));
  EXPECT_EQ(FindCollision(aware.arm, aware.Approach(kExchange), fence), std::nullopt);
}

TEST(Planner, NamesWhatBlocksAMotion) {
  const Worker worker(Panda(), kSorterA);
  const auto blocked = [](const char* reason) {
    return VariantWith<Refusal>(FieldsAre(Refusal::Kind::kBlocked, reason));
  };
  EXPECT_THAT(worker.planner.Approach(worker.q, {0.96, 0.22, 0.04}, kPiece),
              blocked("the load would hit a bin"));
  EXPECT_THAT(worker.planner.Approach(worker.q, At(kExchange, -0.01)),
              blocked("the tool would hit table B"));
}

TEST(Planner, RefusesWhatIsOutOfReach) {
  const Worker worker(Panda(), kSupplier);
  const auto out_of_reach = [](const char* part) {
    return VariantWith<Refusal>(FieldsAre(Refusal::Kind::kOutOfReach, HasSubstr(part)));
  };
  EXPECT_THAT(worker.planner.Approach(worker.q, {1, 1, 0}), out_of_reach("(1.000, 1.000, 0.000)"));
  EXPECT_THAT(worker.planner.Lift(worker.q, 2), out_of_reach("straight up"));
  EXPECT_THAT(worker.planner.Lift(worker.q, NAN), out_of_reach("straight up"));
  EXPECT_THAT(worker.planner.MoveTo(worker.q, VectorXd::Zero(7)), out_of_reach("panda_joint4"));
  EXPECT_THROW(Planner(worker.arm, {}, worker.q, 0), std::invalid_argument);
}

TEST(Collision, FindsAnArmFoldedOntoItself) {
  const Worker worker(Panda(), kSupplier);
  const VectorXd folded{{0, 0.3, 0, -3.05, 0, 1.5, 0}};
  EXPECT_EQ(FindCollision(worker.arm, worker.q_park, {}), std::nullopt);
  EXPECT_THAT(FindCollision(worker.arm, folded, {}), Optional(HasSubstr("would hit panda_link")));
}

TEST(RestPosture, IsInTheArmsPlaneWithTheElbowUp) {
  for (const Station& station : {kSupplier, kSorterA, kSorterC}) {
    const Worker panda(Panda(), station);
    EXPECT_NEAR(panda.q_park[2], 0, 1e-6);
    EXPECT_NEAR(panda.q_park[4], 0, 1e-6);
    EXPECT_GT(panda.arm.LinkPoses(panda.q_park)[4].translation().z(), 0.55);

    const Worker stacker(Stacker(), station);
    EXPECT_GT(stacker.arm.LinkPoses(stacker.q_park)[3].translation().z(), 0.55);
  }
}

}  // namespace
}  // namespace tandem::arms
