// The process of the simulation server.

#include "sim/server.h"

int main(int argc, char** argv) {
  return tandem::ParticipantMain({argv, argv + argc}, [](tandem::HubLink& link) {
    return std::make_unique<tandem::sim::Server>(
        link, tandem::robot::UnpackWorldSetup(link.setup()), link.seed());
  });
}
