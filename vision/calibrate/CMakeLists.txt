tandem_library(calibrate
  SOURCES board.cc find_board.cc fit_intrinsics.cc fit_to_arm.cc least_squares.cc views.cc
  PUBLIC tandem::vision
  PRIVATE opencv::calib3d opencv::imgproc fmt::fmt)

tandem_helper(lens
  SOURCES main.cc
  LINKS tandem::calibrate tandem::calibration_file opencv::imgcodecs fmt::fmt)
