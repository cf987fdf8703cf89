# tandem_add_library(NAME SOURCES ... [LINKS ...]) defines NAME.so, for a scenario or a project to
# load. The agents' code is in the program that loads it, so LINKS needs only tandem::arms or
# tandem::vision, and only if it uses those.
function(tandem_add_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE tandem::headers ${arg_LINKS})
  set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()
