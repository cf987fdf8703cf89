tandem_library(sweep
  SOURCES command.cc design.cc folder.cc plot.cc runner.cc summary.cc table.cc
  PUBLIC tandem::launcher
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
