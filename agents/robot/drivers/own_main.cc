// The process of a driver that is in a library of the user's.

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/setup.h"
#include "agents/robot/drivers/driver_server.h"
#include "agents/robot/extensions.h"

int main() {
  namespace robot = tandem::robot;
  return robot::ServeOwnDriver([](const robot::OwnDriver& own, const std::string& address) {
    tandem::Extensions extensions;
    for (const std::string& library : own.libraries) extensions.Load(library);
    const robot::Arm arm = robot::UnpackCell({own.cell.begin(), own.cell.end()}).arms.at(0);
    return extensions.offers<robot::MakeDriver>().at(own.name)(
        {address, robot::KinematicsOf(arm), arm.q_park});
  });
}
