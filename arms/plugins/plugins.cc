#include "arms/plugins/plugins.h"

#include <stdexcept>

#include <dlfcn.h>

namespace tandem::arms {
namespace {

template <class Function>
Function* Open(const std::filesystem::path& library, const char* name) {
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("cannot load ") + dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace

std::vector<MeshPart> ReadMeshFile(const std::filesystem::path& folder,
                                   const std::filesystem::path& file) {
  std::vector<MeshPart> parts;
  Open<decltype(TandemReadMesh)>(folder / "assimp_reader.so", "TandemReadMesh")(file, parts);
  return parts;
}

std::vector<Eigen::VectorXd> FindPathByOmpl(const std::filesystem::path& folder, const Maze& maze) {
  std::vector<Eigen::VectorXd> path;
  Open<decltype(TandemFindPath)>(folder / "ompl_finder.so", "TandemFindPath")(maze, path);
  return path;
}

}  // namespace tandem::arms
