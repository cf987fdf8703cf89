#include "agents/agentspeak/spawner.h"

#include "agents/runtime/scheduler.h"

namespace tandem::agentspeak {

Spawner& Spawner::Of(Reasoner& reasoner) {
  auto& spawner = reasoner.Kept<std::shared_ptr<Spawner>>();
  if (!spawner) spawner = std::make_shared<Spawner>();
  return *spawner;
}

const Spawner::Equip* Spawner::FindClass(const std::string& name) const {
  const auto found = classes_.find(name);
  return found != classes_.end() ? &found->second : nullptr;
}

BdiBehaviour& Spawner::Spawn(Scheduler& scheduler, const std::string& name) {
  BdiBehaviour& mind = *scheduler.Spawn(name).Add<BdiBehaviour>(&actions_);
  mind.reasoner().Kept<std::shared_ptr<Spawner>>() = shared_from_this();
  for (const Equip& equip : equips_) equip(mind);
  return mind;
}

const Program& Spawner::Read(const std::string& name, const std::filesystem::path& near) {
  SourceFile file = find_(name, near);
  const auto known = known_.find(file.name);
  if (known != known_.end() && known->second.text == file.text) return known->second.program;
  Program program = ParseProgram(file, actions_, find_);
  return (known_[file.name] = {std::move(file.text), std::move(program)}).program;
}

}  // namespace tandem::agentspeak
