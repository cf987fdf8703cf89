tandem_library(render
  SOURCES arm_meshes.cc mesh.cc rasteriser.cc scenery.cc spoilage.cc
  PUBLIC tandem::cell)

tandem_library(restaging
  SOURCES restaging.cc
  PUBLIC tandem::render tandem::scene)
