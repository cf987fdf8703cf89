#include "scenarios/launcher/reader/layers.h"

#include <cmath>
#include <numbers>
#include <ranges>

#include <fmt/format.h>

#include "scenarios/launcher/reader/geometry_reader.h"
#include "scenarios/launcher/reader/scenario_keys.h"

namespace tandem::launcher {
namespace {

// The whole of `file`, laid over the scenario that it extends.
Setting LoadExtended(const std::filesystem::path& file, const Overrides& overrides,
                     const Installation& installation, std::vector<SourceFile>& files) {
  constexpr std::size_t kMostFiles = 8;
  const SourceFile source = files.emplace_back(ReadSourceFile(file));
  const Setting own = Setting::Load(source, ScenarioType());
  // Before the keys are checked, since a newer format may have keys that this release lacks.
  if (const auto format = own.Find("format"); format && format->Integer() > kScenarioFormat) {
    format->Fail("this scenario is in a newer format than this Tandem reads", "upgrade Tandem");
  }
  const Setting root = overrides.empty() ? own : Setting::Load(source, ScenarioType(), overrides);
  const std::optional<Setting> base = own.Find("extends");
  if (!base) return root;
  if (files.size() == kMostFiles) {
    base->Fail(fmt::format("scenarios extend each other more than {} deep", kMostFiles),
               "is there one that extends itself?");
  }
  std::filesystem::path next = base->Path();
  if (std::filesystem::is_directory(next)) next /= "scenario.yaml";
  if (!std::filesystem::exists(next)) {
    next = installation.Scenario(base->OneOf(installation.ScenarioNames(), "file or scenario"));
  }
  return root.Over(LoadExtended(next, overrides, installation, files));
}

int ReadQuarterTurns(const Setting& yaw) {
  const double quarters = yaw.Number() / (std::numbers::pi / 2);
  if (std::abs(quarters - std::round(quarters)) > 1e-4) {
    yaw.Fail("a copy is turned by whole quarters",
             "tables and places lie along x and y: write 90deg or 180deg");
  }
  return static_cast<int>(std::lround(quarters) + 4) % 4;
}

void AddCopies(const Section& row, const Setting::Entries& templates,
               std::vector<Setting>& copies) {
  constexpr std::size_t kMostCopies = 200;
  std::vector<std::string> names;
  for (const auto& [name, parts] : templates) names.push_back(name);
  const Setting of = row.Required("of");
  const Setting& parts =
      templates[std::ranges::find(names, of.OneOf(names, "template")) - names.begin()].second;
  static_cast<void>(Section(parts));

  const auto number = [&](const char* key) {
    return row.Optional(key) ? row.Required(key).Integer() : 1;
  };
  const int count = number("count");
  const Eigen::Vector2d at =
      row.Optional("at") ? ReadVector(row.Required("at")) : Eigen::Vector2d::Zero();
  const Eigen::Vector2d step =
      count > 1 ? ReadVector(row.Required("step")) : Eigen::Vector2d::Zero();
  const int turns = row.Optional("yaw") ? ReadQuarterTurns(row.Required("yaw")) : 0;
  for (int i = 0; i < count; ++i) {
    const Eigen::Vector2d origin = at + i * step;
    if (copies.size() == kMostCopies || origin.cwiseAbs().maxCoeff() > kFarthest) {
      of.Fail(fmt::format("there may be {} copies in all, within {} m of the origin", kMostCopies,
                          kFarthest),
              "make fewer, or start them further back");
    }
    copies.push_back(parts.Stamped({number("first") + i, origin.x(), origin.y(), turns}));
  }
}

// Two copies with a part of one name would be merged into one part, with no word of it.
void CheckNamesDiffer(const std::vector<Setting>& copies) {
  std::map<std::pair<std::string, std::string>, int> seen;
  for (const Setting& copy : copies) {
    for (const auto& [kind, parts] : copy.WithoutOverrides().Labelled()) {
      for (const auto& [name, part] : parts.Named()) {
        if (++seen[{kind, name}] == 1) continue;
        part.Fail(fmt::format("two copies each have {}.{}", kind, name),
                  "put <i> in its name, and number the rows apart with 'first'");
      }
    }
  }
}

}  // namespace

Setting LoadLayers(const std::filesystem::path& file, const Overrides& overrides,
                   const Installation& installation, std::vector<SourceFile>& files) {
  if (const auto key = overrides.lower_bound("templates.");
      key != overrides.end() && key->first.starts_with("templates.")) {
    throw InputError(
        SourceFile{"--set", key->first}.Report(1, 1, "a part of a template cannot be set",
                                               "set that of a copy, as in arms.arm3.speed=0.5"));
  }
  if (overrides.contains("extends")) {
    throw InputError(SourceFile{"--set", "extends"}.Report(
        1, 1, "what a scenario extends cannot be set", "write it in the scenario's file"));
  }
  Setting whole = LoadExtended(file, overrides, installation, files);
  const Section section(whole);
  std::vector<Setting> copies;
  for (const auto& [name, row] : section.Named("copies"))
    AddCopies(Section(row), section.Named("templates"), copies);
  CheckNamesDiffer(copies);
  for (const Setting& copy : std::views::reverse(copies)) whole = whole.Over(copy);
  return whole;
}

}  // namespace tandem::launcher
