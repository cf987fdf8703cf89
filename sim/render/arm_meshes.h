#pragma once

#include <vector>

#include "arms/kinematics.h"
#include "sim/render/mesh.h"

namespace tandem::sim {

/// A calibration board that lies on a table, in W.
[[nodiscard]] std::vector<Mesh> MeshesOfBoardAt(const Eigen::Vector3d& p_WM);

/// The meshes of each link, as `Scenery::Arm` has them. A round shape has `sectors` sides.
[[nodiscard]] std::vector<std::vector<Mesh>> MeshesOf(const arms::Kinematics& arm,
                                                      bool carries_board, int sectors);

}  // namespace tandem::sim
