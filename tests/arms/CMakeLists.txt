tandem_test(arms
  SOURCES detour_test.cc kinematics_test.cc planner_test.cc trajectory_test.cc urdf_test.cc
  LINKS tandem::plugins)
add_dependencies(arms_test ompl_finder)
target_compile_definitions(arms_test PRIVATE TANDEM_HELPER_DIR="${TANDEM_HELPER_DIR}")

add_subdirectory(franka)
