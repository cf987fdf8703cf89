#pragma once

#include "agents/robot/cell/cell.h"

namespace tandem::robot {

/// What the agent of `arm` is told: where the things near its arm are. It hears nothing of other
/// arms, of flaws, of what will be fed, or of shapes that it has yet to be taught.
[[nodiscard]] Cell ShareOf(const Arm& arm, const Cell& cell);
/// The same for a person's agent: the person's places, and the zones round them.
[[nodiscard]] Cell ShareOf(const Person& person, const Cell& cell);

/// The camera through which `arm` sees `place`: the place's own if that is fixed, or else one that
/// rides on the arm. Null if there is none.
[[nodiscard]] const Camera* FindCameraFor(const Arm& arm, const Place& place, const Cell& cell);

}  // namespace tandem::robot
