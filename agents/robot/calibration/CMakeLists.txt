tandem_library(camera_calibration
  SOURCES board_tour.cc camera_calibration.cc camera_tour.cc
  PUBLIC tandem::calibrate tandem::devices
  PRIVATE fmt::fmt)
