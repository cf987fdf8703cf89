tandem_schema(device_wire devices.proto)
tandem_schema(scene scene.proto)

tandem_library(cell
  SOURCES layout.cc outline.cc setup.cc share.cc sight.cc
  PUBLIC tandem::arms tandem::calibrate tandem::franka tandem::logic tandem::vision
  PRIVATE nlohmann_json::nlohmann_json)
