tandem_library(devices
  SOURCES arm_link.cc arm_service.cc camera_link.cc executor.cc guard.cc interlock.cc reach.cc
          tally.cc
  PUBLIC tandem::cell tandem::device_wire tandem::platform tandem::scene
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::lz4)
