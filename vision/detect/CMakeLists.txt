tandem_library(detect
  SOURCES assumed_camera.cc camera_file.cc drawing.cc files.cc limits.cc report.cc
  PUBLIC tandem::vision
  PRIVATE opencv::imgproc opencv::imgcodecs fmt::fmt nlohmann_json::nlohmann_json)

tandem_helper(detect SOURCES main.cc LINKS tandem::calibration_file tandem::detect CLI11::CLI11 fmt::fmt)
