tandem_library(vision
  SOURCES clearance.cc colour_patches.cc contour_detector.cc depth_patches.cc length.cc mask.cc
          polygon.cc projection.cc rivals.cc shape.cc shape_fit.cc verdict.cc
  PUBLIC Eigen3::Eigen opencv::core
  PRIVATE opencv::imgproc fmt::fmt)

add_subdirectory(detect)
