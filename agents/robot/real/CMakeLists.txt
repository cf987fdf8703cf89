tandem_library(real_cell
  SOURCES steward.cc
  PUBLIC tandem::devices tandem::drivers
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
tandem_helper(cell SOURCES steward_main.cc LINKS tandem::real_cell)

tandem_library(real_camera
  SOURCES camera_station.cc examination.cc
  PUBLIC tandem::capture tandem::devices tandem::drivers
  PRIVATE fmt::fmt opencv::imgcodecs opencv::imgproc)
tandem_helper(camera SOURCES camera_main.cc LINKS tandem::real_camera)
tandem_helper(doctor SOURCES doctor_main.cc LINKS tandem::real_camera fmt::fmt)
