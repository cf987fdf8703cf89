tandem_library(environment
  SOURCES environment.cc grid.cc stepped_environment.cc
  PUBLIC tandem::bdi)
