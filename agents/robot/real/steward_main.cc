// The process that serves the arms of a cell of real devices.

#include "agents/robot/drivers/driver_process.h"
#include "agents/robot/real/steward.h"

int main(int argc, char** argv) {
  using namespace tandem;
  return ParticipantMain({argv, argv + argc}, [](HubLink& link) {
    robot::WorldSetup setup = robot::UnpackWorldSetup(link.setup());
    std::vector<std::unique_ptr<arms::ArmDriver>> drivers;
    for (const robot::Drive& drive : setup.drives) {
      drivers.push_back(std::make_unique<robot::DriverProcess>(setup.driver_program, drive.franka));
    }
    return std::make_unique<robot::Steward>(link, std::move(setup), std::move(drivers));
  });
}
