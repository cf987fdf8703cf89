tandem_library(scenario
  SOURCES installation.cc marks.cc plan_files.cc scenario.cc
          reader/agent_reader.cc reader/arm_checks.cc reader/arm_reader.cc reader/camera_reader.cc
          reader/cell_reader.cc reader/charter_reader.cc reader/drive_reader.cc reader/fault_reader.cc
          reader/gateway_reader.cc reader/geometry_reader.cc
          reader/goal_reader.cc reader/json_schema.cc reader/layers.cc
          reader/place_reader.cc reader/robot_reader.cc reader/scenario_keys.cc reader/setting.cc
          reader/shape_reader.cc reader/value_type.cc
  PUBLIC tandem::devices tandem::repertoire
  PRIVATE tandem::calibration_file tandem::emulator_setup tandem::franka
          tandem::gateway_setup tandem::keeper_setup tandem::plugins tandem::remote tandem::script_wire
          fmt::fmt nlohmann_json::nlohmann_json PkgConfig::yaml)

tandem_library(launcher
  SOURCES arm_command.cc calibrate_command.cc child_process.cc chore.cc commands.cc console.cc
          cores.cc crew.cc device_commands.cc identity.cc inspect.cc join_command.cc keyboard.cc
          keys_command.cc preview.cc program_run.cc report.cc run_sponsor.cc saboteur.cc starter.cc supervisor.cc
          test_command.cc
  PUBLIC tandem::debugger tandem::recording tandem::remote tandem::scenario tandem::tester
  PRIVATE tandem::calibrate tandem::calibration_file tandem::emulator_setup fmt::fmt
          nlohmann_json::nlohmann_json PkgConfig::xxhash)
target_compile_definitions(tandem_launcher PUBLIC TANDEM_VERSION="${PROJECT_VERSION}")

add_subdirectory(sweep)

add_executable(tandem main.cc version.cc)
add_executable(tandem::tandem ALIAS tandem)
target_link_libraries(tandem PRIVATE tandem::calibration_file tandem::launcher tandem::sweep CLI11::CLI11 fmt::fmt)
tandem_host(tandem)
set_target_properties(tandem PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TANDEM_BIN_DIR})
get_property(helpers GLOBAL PROPERTY TANDEM_HELPERS)
add_dependencies(tandem ${helpers})
