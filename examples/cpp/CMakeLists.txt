# Five libraries, each of which the scenario of the same name loads from the folder `build`.
cmake_minimum_required(VERSION 3.25)
project(TandemExamples LANGUAGES CXX)

set(TANDEM_GIT_URL "" CACHE STRING "Build Tandem from there, in place of using an installed one")
if(TANDEM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Tandem GIT_REPOSITORY ${TANDEM_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Tandem)
elseif(NOT TARGET tandem::headers)
  find_package(Tandem REQUIRED)
endif()

tandem_add_library(action SOURCES action.cc)
tandem_add_library(artifact SOURCES artifact.cc)
tandem_add_library(behaviour SOURCES behaviour.cc)
tandem_add_library(detector SOURCES detector.cc LINKS tandem::vision)
tandem_add_library(driver SOURCES driver.cc LINKS tandem::arms tandem::vision)
