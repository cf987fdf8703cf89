# The driver for a real Panda, against an installed Tandem and your own libfranka 0.9.
cmake_minimum_required(VERSION 3.25)
project(TandemFranka LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Tandem REQUIRED HINTS ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
find_package(Franka 0.9 REQUIRED)
if(NOT Franka_VERSION VERSION_LESS 0.10)
  message(FATAL_ERROR "libfranka ${Franka_VERSION} cannot drive a Panda: use 0.9")
endif()

add_executable(tandem-franka agents/robot/drivers/franka_main.cc arms/franka/libfranka.cc)
target_include_directories(tandem-franka PRIVATE .)
target_link_libraries(tandem-franka PRIVATE tandem::drivers Franka::Franka)
set_target_properties(tandem-franka PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tandem-franka DESTINATION bin)
