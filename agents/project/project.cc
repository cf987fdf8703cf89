#include "agents/project/project.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "agents/agentspeak/parser.h"
#include "agents/project/project_lexer.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem {
namespace {

// The value in `key=value`. Text stays text where the project has a string.
Term ValueLike(const Term& old, const std::string& key, const SourceFile& given) {
  const std::string text = given.text.substr(key.size() + 1);
  if (old.is_string()) return Term::String(text);
  try {
    Term value = agentspeak::ParseTerm(text);
    if (value.is_ground() && value.is_number() == old.is_number()) return value;
  } catch (const InputError&) {
    // It is reported below, with its place in the setting.
  }
  throw InputError(given.Report(
      1, static_cast<int>(key.size()) + 2,
      old.is_number() ? "expected a number" : "expected a value like " + ToString(old)));
}

}  // namespace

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

void Project::Set(const std::string& key, const std::string& value) {
  const SourceFile given{"--set", key + '=' + value};
  std::vector<std::string> known;
  const auto replace = [&](std::vector<Term>& settings) {
    for (Term& setting : settings) {
      if (!setting.is_literal() || setting.arity() != 1) continue;
      known.push_back(setting.functor().name());
      if (known.back() == key) setting = Literal(key, ValueLike(setting[0], key, given));
    }
  };
  if (environment) replace(environment->arguments);
  for (Member& member : members) {
    replace(member.beliefs);
    known.push_back(member.name);
    if (member.name != key) continue;
    const double count = ValueLike(Term::Number(0), key, given).number();
    if (count < 0 || count > kMostAgents || count != std::trunc(count)) {
      throw InputError(
          given.Report(1, 1, fmt::format("a count is a whole number, up to {}", kMostAgents)));
    }
    member.count = static_cast<int>(count);
    member.own_names.clear();
  }
  if (std::ranges::count(known, key) > 0) return;
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  throw InputError(given.Report(1, 1, "this project has no setting " + key, Suggest(key, known)));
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
