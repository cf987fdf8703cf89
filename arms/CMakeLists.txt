tandem_library(arms
  SOURCES collision.cc geometry.cc inverse_kinematics.cc kinematics.cc planner.cc route.cc
          timing.cc trajectory.cc urdf.cc urdf_document.cc
  PUBLIC Eigen3::Eigen
  PRIVATE console_bridge::console_bridge fmt::fmt PkgConfig::urdfdom pugixml::pugixml)

add_subdirectory(franka)
