tandem_test(arms
  SOURCES kinematics_test.cc planner_test.cc trajectory_test.cc urdf_test.cc
  LINKS tandem::arms)

add_subdirectory(franka)
