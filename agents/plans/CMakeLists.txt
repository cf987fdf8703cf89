tandem_library(plans SOURCES draft.cc input.cc mind.cc self.cc sensors.cc PUBLIC tandem::bdi)

# All that an agent needs if its plans are in C++. It uses the standard library alone.
add_library(tandem_core INTERFACE)
add_library(tandem::core ALIAS tandem_core)
set_target_properties(tandem_core PROPERTIES EXPORT_NAME core)
target_link_libraries(tandem_core INTERFACE tandem::plans)
