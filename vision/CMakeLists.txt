tandem_library(vision
  SOURCES clearance.cc colour_clearance.cc colour_patches.cc colours.cc contour_detector.cc
          depth_holes.cc depth_patches.cc length.cc lens.cc mask.cc neck.cc outline.cc polygon.cc
          projection.cc rivals.cc shape.cc shape_fit.cc surface.cc tracing.cc verdict.cc
  PUBLIC Eigen3::Eigen opencv::core
  PRIVATE opencv::imgproc fmt::fmt)
tandem_shareable(vision)

tandem_library(calibration_file
  SOURCES calibration_file.cc
  PUBLIC Eigen3::Eigen
  PRIVATE PkgConfig::yaml fmt::fmt)

add_subdirectory(calibrate)
add_subdirectory(capture)
add_subdirectory(detect)
