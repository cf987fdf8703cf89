tandem_schema(script_wire script.proto IMPORTS tandem::wire)

tandem_library(python
  SOURCES script_link.cc
  PUBLIC tandem::bdi tandem::platform tandem::script_wire)
