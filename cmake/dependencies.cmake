# Every library that Tandem uses, each as one target. `packages.txt` names their Debian packages.

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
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

# Debian ships OpenCV's CMake files only with all of its modules, so find the three that we use.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs)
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
