tandem_library(debugger
  SOURCES breakpoint_reader.cc debugger.cc edits.cc grid_probe.cc mind_probe.cc needs.cc portraits.cc
          tripwires.cc workspace_probe.cc
  PUBLIC tandem::agentspeak tandem::environment tandem::observation tandem::organisation
  PRIVATE fmt::fmt)
