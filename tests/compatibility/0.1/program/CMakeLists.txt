cmake_minimum_required(VERSION 3.25)
project(Sample LANGUAGES CXX)
find_package(Tandem 0.1 REQUIRED)

tandem_add_library(parts SOURCES parts.cc LINKS tandem::vision)
add_executable(alone alone.cc)
target_link_libraries(alone PRIVATE tandem::agentspeak tandem::core)
