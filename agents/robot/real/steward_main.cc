// The process that serves the arms of a cell of real devices.

#include "agents/robot/drivers/driver_process.h"
#include "agents/robot/real/steward.h"

int main(int argc, char** argv) {
  namespace robot = tandem::robot;
  return tandem::ParticipantMain({argv, argv + argc}, [](tandem::HubLink& link) {
    robot::WorldSetup setup = robot::UnpackWorldSetup(link.setup());
    std::vector<std::unique_ptr<tandem::arms::ArmDriver>> drivers;
    for (const robot::Drive& drive : setup.drives) {
      drivers.push_back(std::make_unique<robot::DriverProcess>(setup.driver_program, drive.franka,
                                                               robot::Patience(), drive.own));
    }
    return std::make_unique<robot::Steward>(link, std::move(setup), std::move(drivers));
  });
}
