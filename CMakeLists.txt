cmake_minimum_required(VERSION 3.25)
project(Tandem VERSION 0.1.0 LANGUAGES CXX)

option(TANDEM_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(TANDEM_VIEWER "Build the viewer" ON)
option(TANDEM_GATEWAYS "Build the gateways to XMPP and to FIPA's HTTP transport" ON)
option(TANDEM_STRICT "Treat warnings as errors" OFF)
set(TANDEM_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=")

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(agents)
add_subdirectory(arms)
add_subdirectory(vision)
add_subdirectory(sim)
add_subdirectory(scenarios)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(TANDEM_TESTS)
  enable_testing()
  add_subdirectory(examples/cpp)
  add_subdirectory(tests)
endif()
