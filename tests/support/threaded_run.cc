#include "tests/support/threaded_run.h"

namespace tandem::testing {

ThreadedRun::ThreadedRun(Time time_limit)
    : hub({.seed = 1,
           .time_limit = time_limit,
           .printer = [this](const std::string& agent, Channel, std::string_view line) {
             printed.push_back('[' + agent + "] " + std::string(line));
           }}) {}

void ThreadedRun::Add(const std::string& name, Make make, Hub::Role role) {
  hub.Expect(name, "", role);
  threads_.emplace_back([address = hub.address(), name, make = std::move(make)] {
    HubLink link(address, name);
    link.Serve([&] { return make(link); });
  });
}

void ThreadedRun::AddAgents(const std::string& name, std::function<void(AgentHost&)> populate) {
  Add(name, [populate = std::move(populate)](HubLink& link) {
    auto host = std::make_unique<AgentHost>(link, link.seed());
    populate(*host);
    return host;
  });
}

Hub::Ending ThreadedRun::Run() {
  const Hub::Ending ending = hub.Run();
  statements = hub.Close(std::chrono::minutes(1));
  threads_.clear();
  return ending;
}

}  // namespace tandem::testing
