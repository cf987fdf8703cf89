tandem_library(tester
  SOURCES junit.cc mocks.cc test_run.cc
  PUBLIC tandem::project
  PRIVATE fmt::fmt pugixml::pugixml)
