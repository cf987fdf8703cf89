# What `cmake --install` puts under the prefix, and how CPack makes a .deb of it. The programs find
# their parts from their own place, so an installation can be moved.

include(CMakePackageConfigHelpers)

# Sets OUT to the given files and every header of ours that they include, directly or not.
function(tandem_with_includes out)
  set(pending ${ARGN})
  while(pending)
    list(POP_FRONT pending file)
    if(NOT file IN_LIST found)
      list(APPEND found ${file})
      file(STRINGS ${PROJECT_SOURCE_DIR}/${file} includes REGEX "^#include \"")
      list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
      list(APPEND pending ${includes})
    endif()
  endwhile()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

function(tandem_install_sources destination)
  tandem_with_includes(files ${ARGN})
  foreach(file ${files})
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${destination}/${folder})
  endforeach()
endfunction()

get_property(helpers GLOBAL PROPERTY TANDEM_HELPERS)
if(TANDEM_FRANKA)
  # libfranka is in no package, and may be anywhere. With this, dpkg-shlibdeps finds it too.
  set_target_properties(tandem-franka PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS tandem EXPORT Tandem DESTINATION bin)
install(TARGETS ${helpers} DESTINATION libexec/tandem)
install(DIRECTORY assets examples python scenarios DESTINATION share/tandem
        REGEX "/(board|body|build|launcher|pitch|__pycache__|[^/]*\\.egg-info)$" EXCLUDE
        REGEX "/scenarios/(.*CMakeLists.txt|.*\\.cc|.*\\.h)$" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/tandem)
install(FILES README.md LICENSE DESTINATION share/doc/tandem)
install(FILES agents/platform/wire.proto agents/python/script.proto agents/remote/remote.proto
              agents/robot/cell/devices.proto DESTINATION share/doc/tandem/protocol)
install(FILES cmake/completion.bash DESTINATION share/bash-completion/completions RENAME tandem)

add_custom_command(OUTPUT tandem.1 DEPENDS tandem cmake/manual.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DTANDEM=$<TARGET_FILE:tandem> -DPAGE=tandem.1
          -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
add_custom_target(manual ALL DEPENDS tandem.1)
install(FILES ${PROJECT_BINARY_DIR}/tandem.1 DESTINATION share/man/man1)

# docs/extending.md says which of these are the C++ interface.
set(interface
  agents/agentspeak/actions/standard_actions.h agents/agentspeak/parser.h agents/environment/grid.h
  agents/environment/stepped_environment.h agents/logic/annotations.h agents/project/extensions.h
  agents/fipa/acl.h agents/fipa/content.h agents/fipa/initiators.h agents/fipa/ontology.h
  agents/fipa/responder.h agents/robot/extensions.h agents/runtime/barrier.h
  agents/runtime/basic_behaviours.h agents/runtime/composites.h agents/runtime/fipa_frames.h
  agents/runtime/local_platform.h agents/runtime/state_machine.h vision/contour_detector.h
  vision/projection.h agents/bdi/look_ahead.h agents/environment/sketch.h agents/plans/plans.h
  agents/plans/sensors.h agents/project/csv_input.h)
tandem_install_sources(include/tandem ${interface})
if(TANDEM_STRICT)
  # Each compiles alone.
  tandem_with_includes(headers ${interface})
  add_library(headers_alone OBJECT ${headers})
  set_source_files_properties(${headers} PROPERTIES LANGUAGE CXX)
  target_compile_options(headers_alone PRIVATE -w)  # Or g++ would object to `#pragma once`.
  target_link_libraries(headers_alone PRIVATE tandem::arms tandem::vision)
  set_target_properties(headers_alone PROPERTIES UNITY_BUILD OFF CXX_CLANG_TIDY "")
endif()
set(libraries headers logic runtime bdi plans core fipa agentspeak environment artifacts
              organisation project common arms vision franka drivers)
list(TRANSFORM libraries PREPEND tandem_)
install(TARGETS ${libraries} EXPORT Tandem DESTINATION lib/tandem)
install(EXPORT Tandem NAMESPACE tandem:: FILE targets.cmake DESTINATION lib/cmake/Tandem)
write_basic_package_version_file(TandemConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/TandemConfig.cmake ${PROJECT_BINARY_DIR}/TandemConfigVersion.cmake
              cmake/add_library.cmake cmake/public_dependencies.cmake DESTINATION lib/cmake/Tandem)

# The Franka driver, as a project that users build against their own libfranka.
tandem_install_sources(share/tandem/franka-driver
  agents/robot/drivers/franka_main.cc arms/franka/libfranka.cc)
install(FILES cmake/franka_driver.cmake DESTINATION share/tandem/franka-driver
        RENAME CMakeLists.txt)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tandem project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "cells of robot arms, driven by hybrid agents")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Tandem programs a cell of robot arms in AgentSpeak, C++ and Python, simulates it,\nand runs the same agents on real arms.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TANDEM_VIEWER)
  # It opens these at run time, where dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-jetbrains-mono, libegl1, libgl1")
endif()
set(recommended
  python3-numpy python3-protobuf python3-zmq cmake g++ make pkgconf libconsole-bridge-dev
  libcsv-dev libeigen3-dev libfmt-dev libopencv-core-dev libopencv-imgproc-dev libpcre2-dev libpugixml-dev
  liburdfdom-dev nlohmann-json3-dev)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
