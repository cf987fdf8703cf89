tandem_test(system
  SOURCES agentspeak_tools_test.cc command_line_test.cc debugging_test.cc editing_test.cc
          factory_test.cc fault_test.cc imperfect_cell_test.cc real_cell_test.cc stall_test.cc
          sweep_test.cc
  LINKS tandem::calibration_file tandem::emulator tandem::scene tandem::sweep tandem::test_support
        nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(system_test tandem)

# Instrumenting makes a run many times slower, and finds no more in the hundredth than in the fourth.
if(TANDEM_SANITIZERS OR CMAKE_CXX_FLAGS MATCHES --coverage)
  target_compile_definitions(system_test PRIVATE TANDEM_SEEDS=4)
else()
  target_compile_definitions(system_test PRIVATE TANDEM_SEEDS=100)
endif()
