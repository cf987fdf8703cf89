tandem_library(project
  SOURCES deployment.cc extensions.cc project.cc
  PUBLIC tandem::agentspeak tandem::environment
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
