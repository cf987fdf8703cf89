tandem_test(recording
  SOURCES recorded_run_test.cc recording_test.cc
  LINKS tandem::recording tandem::scene tandem::test_support nlohmann_json::nlohmann_json SQLiteCpp)
add_dependencies(recording_test tandem)
