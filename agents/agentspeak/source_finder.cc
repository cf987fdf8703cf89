#include "agents/agentspeak/source_finder.h"

#include <algorithm>
#include <system_error>

namespace tandem::agentspeak {
namespace {

namespace fs = std::filesystem;

fs::path PathOf(std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with("file:")) name.erase(0, name.find(':') + 1);
  if (name.starts_with("$jacamo") || name.starts_with("$moise")) {
    return "jacamo" / fs::path(name).filename();
  }
  return name.starts_with("$jason") ? fs::path(name).filename() : fs::path(name);
}

}  // namespace

SourceFinder FindOnDisk(std::vector<fs::path> folders) {
  folders.emplace_back();
  return [folders = std::move(folders)](const std::string& name, const fs::path& near) {
    const fs::path wanted = PathOf(name);
    const fs::path beside = (near.parent_path() / wanted).lexically_normal();
    std::error_code absent;
    if (fs::exists(beside, absent)) return ReadSourceFile(beside);
    const auto folder = std::ranges::find_if(
        folders, [&](const fs::path& each) { return fs::exists(each / wanted, absent); });
    return ReadSourceFile(folder != folders.end() ? (*folder / wanted).lexically_normal() : beside);
  };
}

SourceFinder FindAmong(const std::map<std::string, std::string>& texts) {
  return [&texts](const std::string& name, const fs::path& near) {
    const std::string wanted = PathOf(name).lexically_normal();
    auto found = texts.find((near.parent_path() / wanted).lexically_normal());
    if (found == texts.end()) {
      const std::string ending =
          '/' + wanted.substr(wanted.starts_with("../") ? wanted.rfind("../") + 3 : 0);
      found = std::ranges::find_if(
          texts, [&](const auto& entry) { return ('/' + entry.first).ends_with(ending); });
    }
    if (found == texts.end()) {
      throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory),
                              "cannot read " + name);
    }
    return SourceFile{found->first, found->second};
  };
}

}  // namespace tandem::agentspeak
