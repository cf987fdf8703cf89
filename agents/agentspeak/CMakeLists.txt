tandem_library(agentspeak
  SOURCES body.cc body_parser.cc diagnostic.cc lexer.cc parser.cc term_parser.cc
          actions/belief_actions.cc actions/goal_actions.cc actions/list_actions.cc
          actions/math_functions.cc actions/social_actions.cc actions/standard_actions.cc
          actions/term_actions.cc
  PUBLIC tandem::bdi
  PRIVATE fmt::fmt)
