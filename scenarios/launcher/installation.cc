#include "scenarios/launcher/installation.h"

#include <algorithm>
#include <sstream>

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScenarios = "share/tandem/scenarios";
constexpr std::string_view kRobots = "share/tandem/assets/robots";

// The names in `folder` for which `file_of` gives a file that exists.
template <class FileOf>
std::vector<std::string> NamesIn(const fs::path& folder, FileOf file_of) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::path& entry : fs::directory_iterator(folder, absent)) {
    if (fs::is_regular_file(file_of(entry.stem()), absent)) names.push_back(entry.stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

Installation Installation::OfThisProgram() {
  return Installation(fs::read_symlink("/proc/self/exe").parent_path().parent_path());
}

fs::path Installation::Program() const { return prefix_ / "bin/tandem"; }

fs::path Installation::Helper(const std::string& name) const {
  return HelperFolder() / ("tandem-" + name);
}

fs::path Installation::AgentSpeakLibrary() const {
  return fs::weakly_canonical(prefix_ / "share/tandem/assets/agentspeak");
}

std::vector<fs::path> Installation::SourcePath() const {
  return {ScenarioFolder(), AgentSpeakLibrary()};
}

fs::path Installation::FrankaDriver() const {
  const fs::path own = Helper("franka");
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  std::error_code absent;
  for (std::string folder; !fs::exists(own, absent) && std::getline(folders, folder, ':');) {
    if (fs::exists(folder / own.filename(), absent)) return folder / own.filename();
  }
  return own;
}

// Through any link, so that a mistake is reported in the file that the user edits.
fs::path Installation::ScenarioFolder() const { return fs::weakly_canonical(prefix_ / kScenarios); }

fs::path Installation::Scenario(const std::string& name) const {
  const fs::path folder = ScenarioFolder() / name;
  std::error_code absent;
  for (const char* extension : {".mas2j", ".jcm"}) {
    if (fs::exists(folder / (name + extension), absent)) return folder / (name + extension);
  }
  return folder / "scenario.yaml";
}

fs::path Installation::Robot(const std::string& name) const {
  return prefix_ / kRobots / (name + ".urdf");
}

std::vector<std::string> Installation::ScenarioNames() const {
  return NamesIn(prefix_ / kScenarios, [this](const std::string& name) { return Scenario(name); });
}

std::vector<std::string> Installation::RobotNames() const {
  return NamesIn(prefix_ / kRobots, [this](const std::string& name) { return Robot(name); });
}

}  // namespace tandem::launcher
