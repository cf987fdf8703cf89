tandem_library(drivers
  SOURCES bell.cc channel.cc check.cc driver_process.cc driver_server.cc program.cc
          protocol.cc watchdog.cc
  PUBLIC tandem::franka tandem::common
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

tandem_helper(driver SOURCES own_main.cc LINKS tandem::cell tandem::drivers tandem::robot_extensions)
tandem_host(tandem-driver)

if(TANDEM_FRANKA)
  tandem_helper(franka SOURCES franka_main.cc LINKS tandem::drivers tandem::libfranka)
endif()
