tandem_library(agentspeak
  SOURCES body.cc diagnostic.cc execution.cc file_parser.cc goal_patterns.cc lexer.cc
          option_rule.cc parser.cc plan_parser.cc plan_terms.cc source_finder.cc spawner.cc
          statement.cc term_parser.cc
          actions/agent_actions.cc actions/belief_actions.cc actions/collection_actions.cc
          actions/directory_actions.cc actions/fipa_actions.cc actions/fipa_services.cc
          actions/goal_actions.cc actions/java_format.cc actions/list_actions.cc
          actions/math_functions.cc actions/message_actions.cc actions/output_actions.cc
          actions/plan_actions.cc actions/regex.cc actions/standard_actions.cc
          actions/term_actions.cc actions/text_actions.cc actions/time_actions.cc
          check/action_checks.cc check/checker.cc check/spelling_checks.cc
          check/variable_checks.cc
  PUBLIC tandem::bdi tandem::common tandem::fipa
  PRIVATE fmt::fmt PkgConfig::pcre2)
set_property(SOURCE actions/agent_actions.cc
             PROPERTY COMPILE_DEFINITIONS TANDEM_VERSION="${PROJECT_VERSION}")
tandem_compile_apart(agentspeak)
