tandem_test(cells
  SOURCES described_cell_test.cc goal_test.cc installed_test.cc organised_cell_test.cc
          python_test.cc shipped_cells_test.cc
  LINKS tandem::test_support nlohmann_json::nlohmann_json)
add_dependencies(cells_test manual)
target_compile_definitions(cells_test PRIVATE TANDEM_CMAKE="${CMAKE_COMMAND}"
                                              TANDEM_SANITIZERS="${TANDEM_SANITIZERS}")
