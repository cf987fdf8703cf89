tandem_extension(orchard SOURCES orchard/orchard.cc)
add_subdirectory(launcher)
