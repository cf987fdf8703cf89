tandem_library(render
  SOURCES mesh.cc rasteriser.cc
  PUBLIC tandem::arms tandem::vision)
