tandem_schema(wire wire.proto)

tandem_library(platform
  SOURCES agent_host.cc call_client.cc claim_client.cc claim_table.cc codec.cc hub.cc hub_link.cc socket.cc
          switchboard.cc wall_clock.cc
  PUBLIC tandem::runtime tandem::wire
  PRIVATE PkgConfig::zmq PkgConfig::xxhash fmt::fmt)
