tandem_library(arms
  SOURCES collision.cc detour.cc geometry.cc inverse_kinematics.cc kinematics.cc mesh.cc planner.cc
          postures.cc route.cc timing.cc trajectory.cc urdf.cc urdf_document.cc urdf_shapes.cc
  PUBLIC Eigen3::Eigen
  PRIVATE console_bridge::console_bridge fmt::fmt PkgConfig::urdfdom pugixml::pugixml)
tandem_shareable(arms)

add_subdirectory(franka)
add_subdirectory(plugins)
