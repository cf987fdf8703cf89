tandem_library(organisation
  SOURCES audit.cc charter.cc scheme.cc specification.cc
          boards/board.cc boards/group_board.cc boards/normative_board.cc
          boards/organisation_board.cc boards/scheme_board.cc
          xml/element.cc xml/scheme_reader.cc xml/specification_reader.cc xml/structure_reader.cc
  PUBLIC tandem::artifacts
  PRIVATE fmt::fmt pugixml::pugixml)
