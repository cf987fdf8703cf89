tandem_library(test_support
  SOURCES command.cc scratch_folder.cc society.cc threaded_run.cc watched_run.cc
  PUBLIC tandem::common tandem::platform tandem::project)
target_compile_definitions(tandem_test_support PUBLIC TANDEM_BUILD_DIR="${PROJECT_BINARY_DIR}")
