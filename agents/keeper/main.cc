// The process that keeps a scenario's workspaces.

#include <functional>
#include <map>
#include <stdexcept>

#include "agents/artifacts/keeper.h"
#include "agents/artifacts/protocol.h"
#include "agents/debugger/debugger.h"
#include "agents/keeper/setup.pb.h"
#include "agents/platform/agent_host.h"
#include "agents/platform/codec.h"
#include "agents/platform/hub_link.h"
#include "agents/project/extensions.h"

namespace tandem::keeper {
namespace {

agentspeak::SourceFinder FinderFor(const Setup& setup) {
  std::map<std::string, std::string> texts;
  for (const Setup::File& file : setup.files()) texts[file.path()] = file.text();
  return [texts, on_disk = agentspeak::FindOnDisk({setup.folder()})](
             const std::string& name, const std::filesystem::path& near) {
    const bool was_sent = texts.contains(near.empty() ? name : near.string());
    return was_sent ? agentspeak::FindAmong(texts)(name, near) : on_disk(name, near);
  };
}

std::unique_ptr<AgentHost> Open(Extensions& extensions, HubLink& link) {
  Setup setup;
  if (!setup.ParseFromString(link.setup())) throw std::runtime_error("its setup is damaged");
  for (const std::string& library : setup.libraries()) extensions.Load(library);

  auto host = std::make_unique<AgentHost>(link, link.seed());
  host->set_probe(std::make_unique<debugger::Debugger>(host->scheduler(), link.publisher(),
                                                       std::bind_front(&HubLink::Halt, &link)));
  link.Post(kKeeper, "", Encode(wire::Membership::SERVICE_JOINS));
  artifacts::Keeper& keeper =
      artifacts::Keeper::Open(host->scheduler(), extensions.artifacts(), FinderFor(setup));
  for (const Setup::Step& step : setup.opening()) {
    const Outcome outcome = keeper.Perform(Decode(step.operation()));
    if (!outcome) throw std::runtime_error(outcome.failure().message + '\n' + step.complaint());
  }
  return host;
}

}  // namespace
}  // namespace tandem::keeper

int main(int argc, char** argv) {
  tandem::Extensions extensions;
  return tandem::ParticipantMain({argv, argv + argc},
                                 std::bind_front(tandem::keeper::Open, std::ref(extensions)));
}
