# Every library that Tandem uses, each as one target. `packages.txt` names their Debian packages.

include(${CMAKE_CURRENT_LIST_DIR}/public_dependencies.cmake)
tandem_find_opencv(calib3d imgcodecs videoio)

pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zmq REQUIRED IMPORTED_TARGET libzmq)

find_package(CLI11 REQUIRED)
find_package(Protobuf REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)

# Optional, and not in Debian. It calls any later 0.x compatible, but those cannot drive a Panda.
find_package(Franka 0.9 QUIET)
if(Franka_FOUND AND Franka_VERSION VERSION_LESS 0.10)
  set(TANDEM_FRANKA ON)
else()
  set(TANDEM_FRANKA OFF)
  message(STATUS "Found no libfranka 0.9, so there will be no driver for a real Panda")
endif()

# OMPL's own CMake and pkg-config files name every library that any of its planners might use.
find_path(OMPL_INCLUDE_DIR ompl/config.h PATH_SUFFIXES ompl-1.5 ompl-1.6 ompl-1.7 REQUIRED)
find_library(OMPL_LIBRARY ompl REQUIRED)
add_library(ompl::ompl UNKNOWN IMPORTED)
set_target_properties(ompl::ompl PROPERTIES
  IMPORTED_LOCATION ${OMPL_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${OMPL_INCLUDE_DIR})

if(TANDEM_GATEWAYS)
  pkg_check_modules(strophe REQUIRED IMPORTED_TARGET libstrophe>=0.12)
endif()

if(TANDEM_VIEWER)
  pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
  pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

  set(fonts PATH_SUFFIXES share/fonts/opentype/inter share/fonts/truetype/jetbrains-mono REQUIRED)
  find_file(TANDEM_FONT Inter-Regular.otf ${fonts})
  find_file(TANDEM_BOLD_FONT Inter-SemiBold.otf ${fonts})
  find_file(TANDEM_CODE_FONT JetBrainsMono-Regular.ttf ${fonts})
endif()

if(TANDEM_TESTS)
  find_package(benchmark REQUIRED)
  find_package(GTest REQUIRED)
endif()
