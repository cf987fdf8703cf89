add_subdirectory(render)

tandem_library(sim
  SOURCES arm_monitor.cc articulation.cc feeder.cc physics.cc piece.cc referee.cc server.cc simulated_arm.cc
          simulated_camera.cc suction_cup.cc trace.cc world.cc
  PUBLIC PkgConfig::bullet tandem::devices tandem::render
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_helper(sim SOURCES main.cc LINKS tandem::sim)
