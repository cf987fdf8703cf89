tandem_library(debugger
  SOURCES breakpoint_reader.cc cpp_listing.cc debugger.cc edits.cc mind_probe.cc needs.cc
          portraits.cc tripwires.cc workspace_probe.cc world_probe.cc
  PUBLIC tandem::agentspeak tandem::environment tandem::observation tandem::organisation
         tandem::plans
  PRIVATE fmt::fmt)
