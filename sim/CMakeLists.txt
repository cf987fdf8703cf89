add_subdirectory(render)
add_subdirectory(recording)
add_subdirectory(emulator)
add_subdirectory(teach)
if(TANDEM_VIEWER)
  add_subdirectory(viewer)
endif()

tandem_library(sim
  SOURCES arm_monitor.cc articulation.cc belt.cc excuses.cc feeder.cc figure.cc goal.cc gripper.cc
          hindrances.cc inverse_dynamics.cc landing.cc physics.cc piece.cc referee.cc
          referee_report.cc simulated_arm.cc simulated_camera.cc simulated_tool.cc suction_cup.cc
          trace.cc world.cc
  PUBLIC PkgConfig::bullet tandem::devices tandem::render
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_library(server
  SOURCES camera_post.cc driven_world.cc mirror.cc mischief.cc person_service.cc piece_editor.cc
          scene_probe.cc server.cc
  PUBLIC tandem::drivers tandem::emulator tandem::sim
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_helper(sim SOURCES main.cc LINKS tandem::server)
