#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tandem::testing {

// The space and the accent are there to trip anything that builds a command line from a path.
ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "tandem tést XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

std::string ScratchFolder::Read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name).rdbuf();
  return text.str();
}

void ScratchFolder::Write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name) << text;
}

void ScratchFolder::Edit(const std::string& name, const std::string& from,
                         const std::string& to) const {
  std::string text = Read(name);
  Write(name, text.replace(text.find(from), from.size(), to));
}

void ScratchFolder::Copy(const std::string& scenario) const {
  std::filesystem::copy(TANDEM_BUILD_DIR "/share/tandem/scenarios/" + scenario, path_);
}

}  // namespace tandem::testing
