tandem_library(project
  SOURCES deployment.cc extensions.cc jcm_reader.cc mas2j_reader.cc project.cc project_lexer.cc
  PUBLIC tandem::agentspeak tandem::environment tandem::organisation
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
