#include "agents/project/project.h"

#include <fmt/format.h>

#include "agents/project/project_lexer.h"
#include "agents/runtime/slots.h"

namespace tandem {

std::vector<std::string> Project::Member::Names() const {
  if (!own_names.empty()) return own_names;
  if (count == 1) return {name};
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) names.push_back(name + std::to_string(number));
  return names;
}

void Project::Fail(const Mention& mention, std::string_view message, std::string_view hint) const {
  if (mention.position.line == 0) throw InputError(fmt::format("error: {}", message));
  const auto other = other_files.find(mention.position.file.name());
  const SourceFile& source = other != other_files.end() ? other->second : file;
  throw InputError(source.Report(mention.position.line, mention.position.column, message, hint));
}

bool IsProject(const std::filesystem::path& file) {
  const std::string extension = Lowered(file.extension().string());
  return extension == ".mas2j" || extension == ".jcm";
}

Project ReadProject(SourceFile file) {
  const bool is_jacamo = Lowered(file.name).ends_with(".jcm");
  return is_jacamo ? ReadJcm(std::move(file)) : ReadMas2j(std::move(file));
}

Project ProjectOf(const std::filesystem::path& program) {
  return {.file = {program},
          .name = program.stem(),
          .members = {{program.stem(), {program.filename()}}},
          .source_path = {program.parent_path()}};
}

}  // namespace tandem
