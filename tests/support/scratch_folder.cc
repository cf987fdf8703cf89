#include "tests/support/scratch_folder.h"

#include <fstream>
#include <sstream>

namespace tandem::testing {

std::string ScratchFolder::Read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path() / name).rdbuf();
  return text.str();
}

void ScratchFolder::Write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((path() / name).parent_path());
  std::ofstream(path() / name) << text;
}

void ScratchFolder::Edit(const std::string& name, const std::string& from,
                         const std::string& to) const {
  std::string text = Read(name);
  Write(name, text.replace(text.find(from), from.size(), to));
}

void ScratchFolder::Copy(const std::string& scenario) const {
  std::filesystem::copy(TANDEM_BUILD_DIR "/share/tandem/scenarios/" + scenario, path());
}

}  // namespace tandem::testing
