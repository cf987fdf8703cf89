# The patient monitor on a bare Cortex-M3, as QEMU's mps2-an385 has it. `./dev board` builds this.
cmake_minimum_required(VERSION 3.25)
project(PatientMonitorBoard LANGUAGES CXX)

set(TANDEM_CORE_ONLY ON)
add_subdirectory(../../.. tandem)

function(add_firmware name)
  add_executable(${name} board.cc ${ARGN})
  target_link_libraries(${name} PRIVATE tandem::core)
  target_link_options(${name} PRIVATE -T${CMAKE_CURRENT_SOURCE_DIR}/mps2-an385.ld)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 20 SUFFIX .elf
                        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/mps2-an385.ld)
endfunction()

add_firmware(monitor main.cc ../monitor.cc ../patient.cc)
add_firmware(button button.cc)
