tandem_test(network
  SOURCES join_test.cc
  LINKS tandem::remote tandem::test_support nlohmann_json::nlohmann_json PkgConfig::zmq)
add_dependencies(network_test driver tandem)

if(TANDEM_GATEWAYS)
  target_sources(network_test PRIVATE http_gateway_test.cc xmpp_gateway_test.cc)
  target_link_libraries(network_test PRIVATE tandem::gateway tandem::xmpp_client PkgConfig::httplib)
endif()
