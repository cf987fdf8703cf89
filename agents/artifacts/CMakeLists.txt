tandem_library(artifacts
  SOURCES addressing.cc artifact.cc keeper.cc operation.cc runner.cc visitor.cc workspaces.cc
          stock/auction.cc stock/blackboard.cc stock/own_artifact.cc stock/panel.cc stock/stock.cc
  PUBLIC tandem::agentspeak
  PRIVATE fmt::fmt)
