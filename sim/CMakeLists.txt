add_subdirectory(render)
add_subdirectory(recording)
if(TANDEM_VIEWER)
  add_subdirectory(viewer)
endif()

tandem_library(sim
  SOURCES arm_monitor.cc articulation.cc feeder.cc hindrances.cc landing.cc physics.cc piece.cc
          piece_editor.cc referee.cc scene_probe.cc server.cc simulated_arm.cc simulated_camera.cc
          suction_cup.cc trace.cc world.cc
  PUBLIC PkgConfig::bullet tandem::devices tandem::render
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_helper(sim SOURCES main.cc LINKS tandem::sim)
