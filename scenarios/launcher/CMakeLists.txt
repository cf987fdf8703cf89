tandem_library(launcher
  SOURCES arm_command.cc arm_reader.cc calibrate_command.cc camera_reader.cc cell_reader.cc
          child_process.cc chore.cc commands.cc console.cc cores.cc crew.cc device_commands.cc
          drive_reader.cc fault_reader.cc identity.cc inspect.cc installation.cc keyboard.cc
          marks.cc plan_files.cc program_run.cc report.cc run_sponsor.cc saboteur.cc scenario.cc
          setting.cc supervisor.cc test_command.cc
  PUBLIC tandem::debugger tandem::devices tandem::recording tandem::tester
  PRIVATE tandem::calibrate tandem::calibration_file tandem::emulator_setup tandem::franka fmt::fmt
          nlohmann_json::nlohmann_json PkgConfig::xxhash PkgConfig::yaml)
target_compile_definitions(tandem_launcher PUBLIC TANDEM_VERSION="${PROJECT_VERSION}")

add_subdirectory(sweep)

add_executable(tandem main.cc)
target_link_libraries(tandem PRIVATE tandem::launcher tandem::sweep CLI11::CLI11 fmt::fmt)
# A user's library may call any of these, so all of each is there, with its symbols exported.
foreach(part logic runtime bdi agentspeak environment project)
  set_property(TARGET tandem PROPERTY LINK_LIBRARY_OVERRIDE_tandem_${part} WHOLE_ARCHIVE)
endforeach()
set_target_properties(tandem PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${TANDEM_BIN_DIR})
get_property(helpers GLOBAL PROPERTY TANDEM_HELPERS)
add_dependencies(tandem ${helpers})
