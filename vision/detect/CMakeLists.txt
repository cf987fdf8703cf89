tandem_library(detect
  SOURCES assumed_camera.cc camera_file.cc drawing.cc files.cc limits.cc picture.cc report.cc
  PUBLIC tandem::vision
  PRIVATE tandem::calibration_file opencv::imgproc opencv::imgcodecs fmt::fmt
          nlohmann_json::nlohmann_json)

tandem_helper(detect SOURCES main.cc LINKS tandem::common tandem::detect CLI11::CLI11)
