tandem_test(viewer
  SOURCES mind_model_test.cc picture_test.cc scene_test.cc session_test.cc window_test.cc
  LINKS tandem::emulator tandem::launcher tandem::test_support tandem::viewer_model
        nlohmann_json::nlohmann_json opencv::imgcodecs)
add_dependencies(viewer_test tandem)
