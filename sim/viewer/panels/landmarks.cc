#include "sim/viewer/panels/landmarks.h"

#include <filesystem>
#include <fstream>

#include <fmt/format.h>

namespace tandem::viewer {

void Landmarks::Add(std::string_view name, float x, float y, std::string_view text) {
  lines_ += fmt::format("{}\t{:.0f}\t{:.0f}\t{}\n", name, x, y, text.substr(0, text.find('\n')));
}

void Landmarks::Save(const std::string& path) const {
  std::ofstream(path + ".new") << lines_;
  std::filesystem::rename(path + ".new", path);
}

}  // namespace tandem::viewer
