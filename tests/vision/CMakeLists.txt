tandem_library(vision_scene SOURCES scene.cc PUBLIC tandem::vision PRIVATE opencv::imgcodecs)

tandem_test(vision
  SOURCES clearance_test.cc colours_test.cc contour_detector_test.cc length_test.cc lens_test.cc
          real_camera_test.cc
  LINKS tandem::vision_scene)

tandem_test(calibration
  SOURCES calibrate_test.cc calibration_file_test.cc
  LINKS tandem::calibrate tandem::calibration_file tandem::test_support tandem::vision_scene)

tandem_test(capture
  SOURCES capture_test.cc
  LINKS tandem::capture tandem::test_support opencv::imgcodecs opencv::videoio)

tandem_test(detect
  SOURCES detect_test.cc
  LINKS tandem::calibration_file tandem::detect tandem::test_support opencv::imgproc
        opencv::imgcodecs nlohmann_json::nlohmann_json)
target_compile_definitions(detect_test PRIVATE TANDEM_DETECT="$<TARGET_FILE:tandem-detect>")
add_dependencies(detect_test tandem-detect)
