#pragma once

#include <filesystem>
#include <vector>

#include "arms/maze.h"
#include "arms/mesh.h"

// Each of these opens its library in `folder` when it is first called, and throws
// std::runtime_error if it cannot.
namespace tandem::arms {

/// Any format that Assimp reads, in metres if the file says what its unit is.
/// @throws std::runtime_error with the cause, if `file` is no mesh.
[[nodiscard]] std::vector<MeshPart> ReadMeshFile(const std::filesystem::path& folder,
                                                 const std::filesystem::path& file);

/// A `PathFinder`, by OMPL's RRT-Connect.
[[nodiscard]] std::vector<Eigen::VectorXd> FindPathByOmpl(const std::filesystem::path& folder,
                                                          const Maze& maze);

}  // namespace tandem::arms

extern "C" {
void TandemReadMesh(const std::filesystem::path& file, std::vector<tandem::arms::MeshPart>& parts);
void TandemFindPath(const tandem::arms::Maze& maze, std::vector<Eigen::VectorXd>& path);
}
