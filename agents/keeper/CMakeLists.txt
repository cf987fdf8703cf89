tandem_schema(keeper_setup setup.proto IMPORTS tandem::wire)

tandem_helper(workspaces SOURCES main.cc
  LINKS tandem::debugger tandem::keeper_setup tandem::platform tandem::project)
tandem_host(tandem-workspaces)
