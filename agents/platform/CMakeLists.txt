tandem_schema(wire wire.proto IMPORTS tandem::control)

tandem_library(platform
  SOURCES agent_host.cc audience.cc call_client.cc claim_client.cc claim_table.cc codec.cc
          director.cc hub.cc hub_link.cc observer_link.cc socket.cc switchboard.cc wall_clock.cc
          watched_platform.cc
  PUBLIC tandem::observation tandem::wire
  PRIVATE PkgConfig::zmq PkgConfig::xxhash fmt::fmt)
