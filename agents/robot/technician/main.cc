// The process of `tandem arm` and `tandem calibrate`.

#include "agents/robot/technician/technician.h"

int main(int argc, char** argv) {
  return tandem::ParticipantMain({argv, argv + argc}, [](tandem::HubLink& link) {
    return std::make_unique<tandem::robot::Technician>(link,
                                                       tandem::robot::UnpackChore(link.setup()));
  });
}
