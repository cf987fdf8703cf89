add_executable(benchmarks
  agentspeak_benchmark.cc artifact_benchmark.cc cpp_plan_benchmark.cc factory_benchmark.cc
  hub_benchmark.cc recording_benchmark.cc)
target_link_libraries(benchmarks
  PRIVATE tandem::recording tandem::test_support benchmark::benchmark fmt::fmt
          nlohmann_json::nlohmann_json)
target_compile_definitions(benchmarks PRIVATE TANDEM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(benchmarks tandem)

if(TANDEM_VIEWER)
  target_sources(benchmarks PRIVATE viewer_benchmark.cc)
  target_link_libraries(benchmarks PRIVATE tandem::viewer)
endif()
