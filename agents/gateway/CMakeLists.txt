tandem_schema(gateway_setup gateway.proto)

tandem_library(gateway
  SOURCES body.cc embassy.cc http/envelope.cc http/interpreter.cc xmpp/stanza.cc
  PUBLIC tandem::agentspeak tandem::gateway_setup tandem::platform
  PRIVATE fmt::fmt pugixml::pugixml)

if(TANDEM_GATEWAYS)
  tandem_helper(http SOURCES http/main.cc http/post_office.cc
    LINKS tandem::gateway tandem::remote fmt::fmt PkgConfig::httplib)
  tandem_library(xmpp_client
    SOURCES xmpp/client.cc PUBLIC tandem::remote PRIVATE fmt::fmt PkgConfig::strophe)
  tandem_helper(xmpp SOURCES xmpp/main.cc LINKS tandem::gateway tandem::xmpp_client fmt::fmt)
endif()
