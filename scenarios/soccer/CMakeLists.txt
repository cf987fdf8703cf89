# A library of its own, so that the tests can link it too.
add_library(soccer_parts STATIC
  body/body.cc body/sight.cc body/udp_link.cc datagram.cc drill.cc field.cc learner.cc match.cc
  pitch/drawing.cc pitch/physics.cc pitch/pitch.cc pitch/referee.cc pitch/senses.cc stadium.cc)
target_link_libraries(soccer_parts PUBLIC tandem::headers)
set_target_properties(soccer_parts PROPERTIES POSITION_INDEPENDENT_CODE ON)

tandem_extension(soccer SOURCES soccer.cc LINKS soccer_parts)
