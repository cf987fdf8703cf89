# What a launcher needs to set emulators up, without the physics.
tandem_library(emulator_setup
  SOURCES injection.cc lab_setup.cc reserved_address.cc socket.cc
  PUBLIC tandem::common
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_library(emulator
  SOURCES arm_protocol.cc control_box.cc emulator.cc hand.cc port.cc pump.cc robot.cc sensors.cc
          setpoint.cc settings.cc
  PUBLIC tandem::emulator_setup tandem::sim
  PRIVATE fmt::fmt)

tandem_helper(emulator
  SOURCES lab.cc main.cc video_server.cc
  LINKS tandem::emulator fmt::fmt nlohmann_json::nlohmann_json opencv::imgcodecs PkgConfig::httplib)
