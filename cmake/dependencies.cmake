# Every library that Tandem uses, each as one target. `packages.txt` names their Debian packages.

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(urdfdom REQUIRED IMPORTED_TARGET urdfdom)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zmq REQUIRED IMPORTED_TARGET libzmq)

find_package(CLI11 REQUIRED)
find_package(console_bridge REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
find_package(pugixml REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)

# Optional, and not in Debian. It calls any later 0.x compatible, but those cannot drive a Panda.
find_package(Franka 0.9 QUIET)
if(Franka_FOUND AND Franka_VERSION VERSION_LESS 0.10)
  set(TANDEM_FRANKA ON)
else()
  set(TANDEM_FRANKA OFF)
  message(STATUS "Found no libfranka 0.9, so there will be no driver for a real Panda")
endif()

# Debian ships OpenCV's CMake files only with all of its modules, so find those that we use.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module calib3d core imgcodecs imgproc videoio)
  find_library(OPENCV_${module}_LIBRARY opencv_${module} REQUIRED)
  add_library(opencv::${module} UNKNOWN IMPORTED)
  set_target_properties(opencv::${module} PROPERTIES
    IMPORTED_LOCATION ${OPENCV_${module}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR})
endforeach()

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
