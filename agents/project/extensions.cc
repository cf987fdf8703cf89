#include "agents/project/extensions.h"

#include <dlfcn.h>

#include "agents/artifacts/stock/stock.h"
#include "agents/bdi/look_ahead.h"
#include "agents/organisation/boards/board.h"

namespace tandem {

Extensions::Extensions() : artifacts_(artifacts::StockArtifacts()) {
  organisation::AddBoards(artifacts_);
  AddAgentClass("tandem.PriorityAgent",
                [](BdiBehaviour& mind) { mind.choices().plan = ByPriority; });
  AddAgentClass("tandem.LookAheadAgent", [](BdiBehaviour& mind) { LookAhead(mind.reasoner()); });
  for (const char* usual :
       {"jason.asSemantics.Agent", "jason.architecture.AgArch", "jason.bb.DefaultBeliefBase",
        "jaca.CAgentArch", "c4jason.CAgentArch"}) {
    AddAgentClass(usual, [](BdiBehaviour&) {});
  }
}

// It is never closed, because terms and plans may outlast whatever loaded it.
void Extensions::Load(const std::filesystem::path& library) {
  void* handle = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW);
  if (handle == nullptr) throw std::runtime_error(std::string("cannot load ") + dlerror());
  void* extend = dlsym(handle, "TandemExtend");
  if (extend == nullptr) {
    throw std::runtime_error(library.string() + " has no function extern \"C\" TandemExtend");
  }
  reinterpret_cast<void (*)(Extensions&)>(extend)(*this);
}

std::shared_ptr<agentspeak::Spawner> Extensions::MakeSpawner(agentspeak::SourceFinder find) const {
  auto spawner = std::make_shared<agentspeak::Spawner>(actions_, std::move(find));
  for (const auto& [name, equip] : classes_) spawner->AddClass(name, equip);
  return spawner;
}

}  // namespace tandem
