#include "tests/support/society.h"

#include "agents/project/deployment.h"

namespace tandem::testing {

Society::Society(std::uint64_t seed)
    : platform_(
          [this](const std::string& agent, Channel channel, std::string_view line) {
            if (channel == Channel::kDiagnostic) {
              warnings.emplace_back(line);
              return;
            }
            printed.emplace_back(line);
            labelled.push_back('[' + agent + "] " + printed.back());
          },
          seed) {}

BdiBehaviour& Society::SpawnMind(const std::string& name, const std::string& program,
                                 const std::function<void(BdiBehaviour&)>& prepare) {
  BdiBehaviour& mind = *Spawn(name).Add<BdiBehaviour>(&agentspeak::StandardActions());
  if (prepare) prepare(mind);
  mind.Load(agentspeak::ParseProgram({name + ".asl", program}, mind.reasoner().actions()));
  return mind;
}

void Society::Deploy(const std::filesystem::path& file,
                     const std::function<void(Extensions&)>& extend) {
  extensions_ = std::make_shared<Extensions>();
  if (extend) extend(*extensions_);
  deployment_ = std::make_shared<Deployment>(
      file.extension() == ".asl" ? ProjectOf(file) : ReadProject(ReadSourceFile(file)),
      *extensions_,
      Deployment::Options{.source_folders = {TANDEM_BUILD_DIR "/share/tandem/assets/agentspeak"}});
  deployment_->Start(platform_.scheduler());
}

Lines RunProgram(const std::string& program) {
  Society society;
  society.SpawnMind("a", program);
  society.Run();
  Lines lines = society.printed;
  lines.insert(lines.end(), society.warnings.begin(), society.warnings.end());
  return lines;
}

}  // namespace tandem::testing
