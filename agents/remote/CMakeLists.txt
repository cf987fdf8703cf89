tandem_schema(remote_wire remote.proto IMPORTS tandem::wire)

tandem_library(remote
  SOURCES customs.cc dialler.cc door.cc endpoint.cc gate.cc keys.cc tether.cc visit.cc watch.cc
  PUBLIC tandem::platform tandem::remote_wire
  PRIVATE PkgConfig::zmq fmt::fmt nlohmann_json::nlohmann_json)
