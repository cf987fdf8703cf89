tandem_library(project
  SOURCES csv_input.cc deployment.cc extensions.cc jcm_reader.cc mas2j_reader.cc project.cc
          project_lexer.cc
  PUBLIC tandem::agentspeak tandem::environment tandem::organisation tandem::plans
  PRIVATE csv::csv fmt::fmt ${CMAKE_DL_LIBS})
