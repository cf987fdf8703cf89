#include "scenarios/launcher/identity.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <xxhash.h>

namespace tandem::launcher {

std::string Fingerprint(const std::vector<std::string>& texts) {
  XXH64_hash_t hash = 0;
  for (const std::string& text : texts) hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  return fmt::format("{:016x}", hash);
}

Identity IdentityOf(const Scenario& scenario) {
  std::vector<std::string> cell = {robot::Pack(scenario.world.cell)};
  for (const SourceFile& file : scenario.files) cell.push_back(file.text);
  std::vector<std::string> plans;
  for (const robot::AgentSetup& agent : scenario.agents) {
    plans.push_back(agent.name);
    if (!agent.plans.empty()) plans.push_back(agent.sources.at(agent.plans));
    const std::size_t first = plans.size();
    for (const auto& [path, text] : agent.sources) plans.push_back(text);
    std::sort(plans.begin() + static_cast<std::ptrdiff_t>(first), plans.end());
  }
  for (const Script& script : scenario.scripts)
    plans.insert(plans.end(), {script.name, script.file.text});
  return {Fingerprint(cell), Fingerprint(plans)};
}

std::string IdentityOfBuild(const Installation& installation) {
  std::vector<std::string> programs;
  for (const std::filesystem::path& program :
       {installation.Program(), installation.Helper("agent"), installation.Helper("sim")}) {
    std::ostringstream bytes;
    bytes << std::ifstream(program, std::ios::binary).rdbuf();
    programs.push_back(std::move(bytes).str());
  }
  return TANDEM_VERSION "+" + Fingerprint(programs);
}

}  // namespace tandem::launcher
