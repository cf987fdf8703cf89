#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <Eigen/Core>

#include "arms/collision.h"
#include "arms/kinematics.h"
#include "arms/maze.h"
#include "arms/postures.h"
#include "arms/route.h"
#include "arms/trajectory.h"

namespace tandem::arms {

/// Why there is no motion.
struct Refusal {
  enum class Kind { kOutOfReach, kBlocked };

  Kind kind;
  std::string reason;  ///< A sentence that names the point, or what would be hit.
};

/// A motion from rest to rest that is within the limits and hits nothing, or why there is none.
using Plan = std::variant<Trajectory, Refusal>;

/// How the tip feels for a surface whose height is not known exactly.
struct Descent {
  double above = 0.003;            ///< It creeps from this far above its goal,
  double below = 0.003;            ///< to this far below.
  std::optional<Heading> heading;  ///< Without one, the wrist turns as it likes.
};

/// Plans the motions of pick and place for one arm, with its tool pointing down.
/// `load` is what the tool holds, if anything. The same question always gets the same answer.
/// A tool that has found a surface up to 30 mm lower than described may rise from there.
class Planner {
 public:
  /// Goal postures resemble `q_rest`. `speed` is the share of its top speed at which the arm moves.
  /// @throws std::invalid_argument unless `q_rest` has one angle a joint and 0 < `speed` <= 1.
  Planner(Kinematics arm, std::vector<Obstacle> obstacles, Eigen::VectorXd q_rest,
          double speed = 1);

  [[nodiscard]] const Kinematics& kinematics() const { return arm_; }

  /// From now on, a motion that no arch clears is searched for rather than refused.
  void set_detours(Detours detours) { detours_ = std::move(detours); }

  /// Brings the tip down on `p_WT`: straight up if it starts low, over, and straight down. The last
  /// stretch is slow and goes on past `p_WT`, so follow it with `Until::kContact`. It gets past
  /// only if the furniture is lower than described, so that part is not checked against it.
  /// To set a load down, `p_WT` is the load's height above the surface.
  [[nodiscard]] Plan Approach(const Posture& q_from, const Eigen::Vector3d& p_WT,
                              const std::optional<Load>& load = {},
                              const Descent& descent = {}) const;

  /// Raises the tip by `height` on a straight line.
  [[nodiscard]] Plan Lift(const Posture& q_from, double height,
                          const std::optional<Load>& load = {}) const;

  /// Goes to the posture `q_goal`, first straight up if the tip starts low.
  [[nodiscard]] Plan MoveTo(const Posture& q_from, const Posture& q_goal,
                            const std::optional<Load>& load = {}) const;

  /// The rest of `trajectory`, for an arm that has braked to `q` on it. Nothing if none is left.
  [[nodiscard]] std::optional<Trajectory> Resume(const Trajectory& trajectory,
                                                 const Posture& q) const;

  /// The posture in which the tool points down at `p_WT`, or nothing if that is out of reach.
  /// It depends on the rest posture alone, not on where the arm has been, so postures never drift.
  [[nodiscard]] std::optional<Eigen::VectorXd> PostureAt(
      const Eigen::Vector3d& p_WT, const std::optional<Heading>& heading = {}) const;

 private:
  /// How far the tip at `p_WT`, or the bottom of its load, is above the surface beneath.
  [[nodiscard]] double HeightOverSurface(const Eigen::Vector3d& p_WT,
                                         const std::optional<Load>& load) const;

  /// How far the tip must rise from `p_WT` before it may move sideways; negative if it need not.
  [[nodiscard]] double HeightToClear(const Eigen::Vector3d& p_WT,
                                     const std::optional<Load>& load) const;

  /// The way up from `q` to where the tip may move sideways.
  [[nodiscard]] std::variant<Route, Refusal> RiseClear(const Posture& q,
                                                       const std::optional<Load>& load) const;

  /// The lowest clear way from `q_from` to the top of `arrival`, and down it.
  [[nodiscard]] Plan Cross(const Posture& q_from, const Route& arrival,
                           const std::optional<Load>& load, double overtravel = 0) const;

  [[nodiscard]] std::optional<Trajectory> GoRound(const Route& departure, const Route& arrival,
                                                  const std::optional<Load>& load,
                                                  double overtravel) const;

  /// @param overtravel How much of the end of `route` is a descent past the goal.
  [[nodiscard]] Plan TimeAndCheck(const Route& route, const std::optional<Load>& load,
                                  double overtravel = 0) const;

  Kinematics arm_;
  std::vector<Obstacle> obstacles_;
  Eigen::VectorXd q_rest_;
  double speed_;
  std::optional<Detours> detours_;
};

}  // namespace tandem::arms
