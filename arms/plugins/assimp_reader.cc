#include <algorithm>
#include <span>
#include <stdexcept>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "arms/plugins/plugins.h"

namespace tandem::arms {
namespace {

constexpr std::uintmax_t kLargestMeshFile = 64 << 20;

MeshPart PartOf(const aiMesh& mesh, const aiMaterial& material) {
  MeshPart part;
  for (const aiVector3D& p : std::span(mesh.mVertices, mesh.mNumVertices)) {
    if (!part.mesh.vertices.emplace_back(p.x, p.y, p.z).allFinite()) {
      throw std::runtime_error("it has a corner that is not a number");
    }
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    std::copy_n(face.mIndices, 3, part.mesh.triangles.emplace_back().begin());
  }
  aiColor3D colour;
  if (material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
      material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == aiReturn_SUCCESS) {
    part.colour.emplace(colour.r, colour.g, colour.b);
  }
  return part;
}

}  // namespace
}  // namespace tandem::arms

void TandemReadMesh(const std::filesystem::path& file, std::vector<tandem::arms::MeshPart>& parts) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(file, error);
  if (error) throw std::runtime_error(error.message());
  if (bytes > tandem::arms::kLargestMeshFile) throw std::runtime_error("it is larger than 64 MiB");

  Assimp::Importer importer;
  // Assimp would stand a COLLADA file on y, and URDF takes its axes as they are.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                              aiComponent_NORMALS | aiComponent_TEXCOORDS | aiComponent_COLORS);
  const aiScene* scene = importer.ReadFile(
      file, aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
                aiProcess_JoinIdenticalVertices | aiProcess_PreTransformVertices);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    parts.push_back(tandem::arms::PartOf(*mesh, *scene->mMaterials[mesh->mMaterialIndex]));
  }
  std::erase_if(parts, [](const auto& part) { return part.mesh.triangles.empty(); });
  if (parts.empty()) throw std::runtime_error("it has no triangles");
}
