#pragma once

#include <vector>

#include "arms/kinematics.h"
#include "sim/render/mesh.h"

namespace tandem::sim {

/// The meshes of each link, as `Scenery::Arm` has them. A round shape has `sectors` sides.
[[nodiscard]] std::vector<std::vector<Mesh>> MeshesOf(const arms::Kinematics& arm,
                                                      bool carries_board, int sectors);

}  // namespace tandem::sim
