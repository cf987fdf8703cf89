// The process of one of a scenario's agents.

#include <opencv2/core/utility.hpp>

#include "agents/debugger/debugger.h"
#include "agents/robot/behaviours/hybrid_agent.h"

int main(int argc, char** argv) {
  // Regions are small, and the other cores are the other processes'.
  cv::setNumThreads(0);
  return tandem::ParticipantMain({argv, argv + argc}, [](tandem::HubLink& link) {
    auto host = std::make_unique<tandem::AgentHost>(link, link.seed());
    host->set_probe(std::make_unique<tandem::debugger::Debugger>(
        host->scheduler(), link.publisher(), std::bind_front(&tandem::HubLink::Halt, &link)));
    tandem::robot::SpawnAgent(*host, tandem::robot::UnpackAgentSetup(link.setup()));
    return host;
  });
}
