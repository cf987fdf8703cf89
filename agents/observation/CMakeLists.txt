tandem_schema(observed observation.proto)
tandem_schema(control control.proto IMPORTS tandem::observed)

tandem_library(observation
  SOURCES board.cc diagnosis.cc publisher.cc traffic_probe.cc wording.cc
  PUBLIC tandem::control tandem::runtime
  PRIVATE fmt::fmt)
