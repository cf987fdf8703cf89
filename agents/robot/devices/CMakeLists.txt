tandem_library(devices
  SOURCES arm_link.cc arm_service.cc camera_link.cc guard.cc interlock.cc tally.cc
  PUBLIC tandem::cell tandem::device_wire tandem::platform tandem::scene
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
