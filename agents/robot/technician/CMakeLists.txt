tandem_library(technician
  SOURCES technician.cc
  PUBLIC tandem::devices
  PRIVATE tandem::calibration_file tandem::camera_calibration fmt::fmt
          nlohmann_json::nlohmann_json)
tandem_helper(technician SOURCES main.cc LINKS tandem::technician)
