tandem_library(fipa
  SOURCES acl.cc content.cc date.cc expression.cc initiators.cc ontology.cc rdf.cc responder.cc
          secretary.cc sl.cc
  PUBLIC tandem::runtime
  PRIVATE fmt::fmt pugixml::pugixml)
