tandem_test(logic
  SOURCES logic/key_map_test.cc logic/knowledge_base_test.cc logic/term_test.cc
  LINKS tandem::test_support)
tandem_test(runtime
  SOURCES runtime/behaviour_test.cc runtime/composite_test.cc runtime/delivery_test.cc
          runtime/presence_test.cc
  LINKS tandem::test_support)
# As in a debug build of a user's behaviours.
target_compile_options(runtime_test PRIVATE -fno-optimize-sibling-calls)
tandem_test(bdi
  SOURCES bdi/bdi_behaviour_test.cc bdi/persistence_test.cc plans/compile_error_test.cc
          plans/plans_test.cc plans/sensors_test.cc
  LINKS tandem::test_support)
target_compile_definitions(bdi_test PRIVATE TANDEM_COMPILER="${CMAKE_CXX_COMPILER}")
tandem_test(agentspeak
  SOURCES agentspeak/checker_test.cc agentspeak/conformance_test.cc agentspeak/language_test.cc
          agentspeak/parser_test.cc
  LINKS tandem::test_support)
tandem_test(project
  SOURCES project/environment_test.cc project/project_test.cc
  LINKS tandem::test_support)
tandem_test(jacamo
  SOURCES jacamo/artifact_test.cc jacamo/organisation_test.cc jacamo/reader_test.cc
          jacamo/stock_test.cc
  LINKS tandem::test_support)
tandem_test(platform
  SOURCES platform/claim_table_test.cc platform/hub_test.cc remote/link_test.cc
  LINKS tandem::remote tandem::test_support)
tandem_test(fipa
  SOURCES fipa/protocol_test.cc fipa/text_test.cc gateway/embassy_test.cc
          gateway/translation_test.cc
  LINKS tandem::gateway tandem::test_support)
tandem_test(robot
  SOURCES robot/arm_service_test.cc robot/driver_contract_test.cc robot/driver_process_test.cc
          robot/grasp_test.cc robot/hybrid_agent_test.cc robot/steward_test.cc
  LINKS tandem::launcher tandem::real_cell tandem::robot_behaviours tandem::server
        tandem::test_support nlohmann_json::nlohmann_json)
add_dependencies(robot_test tandem)
