#pragma once

#include <optional>
#include <span>

#include "agents/robot/cell/cell.h"
#include "arms/planner.h"

// What cameras can see.
namespace tandem::robot {

/// Whether all of `place` is in the camera's picture.
[[nodiscard]] bool IsInView(const Place& place, const vision::CameraModel& camera);
/// Whether any of `capsules` comes between the camera and `place`.
[[nodiscard]] bool IsHidden(const Place& place, const vision::CameraModel& camera,
                            std::span<const arms::LinkCapsule> capsules);
/// The first of `obstacles` that does, or null.
[[nodiscard]] const Obstacle* FindScreen(const Place& place, const vision::CameraModel& camera,
                                         const std::vector<Obstacle>& obstacles);

/// The corners of what a camera sees of the level `z`. None if it sees the horizon too.
[[nodiscard]] Outline FootprintOf(const vision::CameraModel& camera, double z);

/// `model`, which is in the frame of `mount`, in W while that arm stands at `q`.
[[nodiscard]] vision::CameraModel Carried(vision::CameraModel model, const Mount& mount,
                                          const arms::Kinematics& arm, const arms::Posture& q);

/// Whether `camera` sees all of `place` past an arm that stands at `q`, and on which it rides if it
/// rides at all.
[[nodiscard]] bool CanSee(const Place& place, const Camera& camera, const arms::Kinematics& arm,
                          const arms::Posture& q);

/// The lowest posture, with the tool pointing down, from which a camera that rides on the arm sees
/// all of `place`.
[[nodiscard]] std::optional<Eigen::VectorXd> FindVantage(const Place& place, const Camera& camera,
                                                         const arms::Planner& planner);

}  // namespace tandem::robot
