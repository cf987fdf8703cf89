add_executable(benchmarks factory_benchmark.cc)
target_link_libraries(benchmarks
  PRIVATE tandem::test_support benchmark::benchmark nlohmann_json::nlohmann_json)
target_compile_definitions(benchmarks PRIVATE TANDEM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(benchmarks tandem)
