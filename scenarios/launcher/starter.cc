#include "scenarios/launcher/starter.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "agents/project/project.h"
#include "scenarios/launcher/output_file.h"
#include "scenarios/launcher/reader/scenario_keys.h"
#include "scenarios/launcher/scenario.h"

namespace tandem::launcher {
namespace {

constexpr const char* kSchemaFile = "scenario.schema.json";
constexpr const char* kGoalTest =
    "# `tandem test` runs each scenario in a folder called tests, and fails if its goal is not "
    "met.\n"
    "extends: ..\n";

std::string FirstSentenceOf(const std::string& text) {
  std::istringstream lines(text);
  std::string comment;
  for (std::string line; std::getline(lines, line) && line.find_first_of("#/") == 0;) {
    comment += line.substr(std::min(line.find(' '), line.size()));
  }
  return comment.substr(0, (comment + ' ').find(". ") + 1);
}

// It leaves hidden files behind, and `new_cell`, which may be anywhere inside `from`. A shipped
// cell may be read-only, and the copy is not.
void CopyCell(const std::filesystem::path& from, const std::filesystem::path& to,
              const std::filesystem::path& new_cell) {
  namespace fs = std::filesystem;
  const std::vector<fs::path> entries(fs::directory_iterator(from), {});
  fs::create_directories(to);
  for (const fs::path& entry : entries) {
    const fs::path copy = to / entry.filename();
    if (entry.filename().string().starts_with('.') || fs::equivalent(entry, new_cell)) continue;
    if (fs::is_directory(entry)) {
      if (!fs::is_symlink(entry)) CopyCell(entry, copy, new_cell);
      continue;
    }
    fs::copy_file(entry, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  }
}

}  // namespace

std::string ListScenarios(const Installation& installation) {
  const std::vector<std::string> names = installation.ScenarioNames();
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size() + 1);
  std::string list;
  for (const std::string& name : names) {
    list += fmt::format("{:<{}}{}\n", name, width,
                        FirstSentenceOf(ReadSourceFile(installation.Scenario(name)).text));
  }
  return list;
}

std::string ScenarioSchema() { return JsonSchemaOf(ScenarioType(), "A Tandem scenario"); }

std::string WriteNewCell(const std::filesystem::path& folder, const std::string& from,
                         const Installation& installation) {
  namespace fs = std::filesystem;
  const fs::path source =
      fs::absolute(FindTarget(from.empty() ? installation.Starter().string() : from, installation));
  if (source.filename() != "scenario.yaml" && !IsProject(source)) {
    throw InputError(fmt::format(
        "{}: error: this is neither a cell nor a project\nhint: give a folder that has a "
        "scenario.yaml or a project, or a name from `tandem list`",
        from));
  }
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
    throw InputError(
        fmt::format("{}: error: there is something here already\nhint: name a new or "
                    "an empty folder",
                    folder.string()));
  }
  CopyCell(source.parent_path(), folder, folder);
  if (IsProject(source))
    return fmt::format("Wrote {0}. Next:\n  tandem run {0}\n", folder.string());

  const std::string text = ReadSourceFile(source).text;
  const std::string hook = fmt::format("# yaml-language-server: $schema={}\n", kSchemaFile);
  WriteOutput(folder / "scenario.yaml", text.starts_with(hook) ? text : hook + text,
              std::ios::trunc);
  WriteOutput(folder / kSchemaFile, ScenarioSchema(), std::ios::trunc);
  fs::create_directories(folder / "tests");
  if (!fs::exists(folder / "tests/goal.yaml"))
    WriteOutput(folder / "tests/goal.yaml", kGoalTest, std::ios::trunc);
  return fmt::format(
      "Wrote {0}. Next:\n"
      "  tandem run {0}     runs it\n"
      "  tandem view {0}    draws it, and again whenever you save scenario.yaml\n"
      "  tandem test {0}    runs its tests\n",
      folder.string());
}

}  // namespace tandem::launcher
