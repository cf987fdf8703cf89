tandem_library(vision
  SOURCES shape.cc
  PUBLIC Eigen3::Eigen opencv::core
  PRIVATE opencv::imgproc fmt::fmt)
