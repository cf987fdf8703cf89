tandem_test(vision
  SOURCES clearance_test.cc contour_detector_test.cc length_test.cc scene.cc
  LINKS tandem::vision)

tandem_test(detect
  SOURCES detect_test.cc
  LINKS tandem::detect opencv::imgproc opencv::imgcodecs nlohmann_json::nlohmann_json)
target_compile_definitions(detect_test PRIVATE TANDEM_DETECT="$<TARGET_FILE:tandem-detect>")
add_dependencies(detect_test tandem-detect)
