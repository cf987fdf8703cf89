tandem_library(capture
  SOURCES file_camera.cc live_camera.cc open_camera.cc video_stream.cc
  PUBLIC tandem::vision
  PRIVATE opencv::imgcodecs opencv::videoio fmt::fmt)
