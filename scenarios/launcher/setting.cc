#include "scenarios/launcher/setting.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "agents/logic/names.h"

namespace tandem::launcher {
namespace {

constexpr std::string_view kOverrideSource = "--set";

YAML::Node Parse(const SourceFile& file) {
  try {
    return YAML::Load(file.text);
  } catch (const YAML::ParserException& error) {
    throw InputError(file.Report(
        error.mark.line + 1, error.mark.column + 1, "this is not valid YAML: " + error.msg,
        "indent with spaces, not tabs, and close every bracket and quote"));
  }
}

std::string Join(const std::string& path, const std::string& key) {
  return path.empty() ? key : path + '.' + key;
}

}  // namespace

struct Setting::Entry {
  Setting key;
  Setting value;
};

Setting::Setting(std::shared_ptr<const SourceFile> file, std::shared_ptr<const Overrides> overrides,
                 const YAML::Node& node, std::string path)
    : file_(std::move(file)),
      overrides_(std::move(overrides)),
      node_(std::make_shared<YAML::Node>(node)),
      path_(std::move(path)),
      line_(std::max(node.Mark().line + 1, 1)),
      column_(std::max(node.Mark().column + 1, 1)) {}

Setting Setting::Load(SourceFile file, Overrides overrides) {
  const YAML::Node root = Parse(file);
  return {std::make_shared<SourceFile>(std::move(file)),
          std::make_shared<Overrides>(std::move(overrides)), root, ""};
}

Setting Setting::Child(const YAML::Node& node, std::string path) const {
  return {file_, overrides_, node, std::move(path)};
}

Setting Setting::Over(const Setting& base) const {
  Setting merged = *this;
  if (node_->IsMap() && base.node_->IsMap()) {
    merged.base_ = std::make_shared<Setting>(base_ ? base_->Over(base) : base);
  }
  return merged;
}

void Setting::Fail(std::string_view message, std::string_view hint) const {
  throw InputError(file_->Report(line_, column_, message, hint));
}

void Setting::WrongType(std::string_view expected, std::string_view hint) const {
  std::string found = node_->IsMap() ? "a map" : "a list";
  if (node_->IsNull()) found = "empty";
  if (node_->IsScalar()) found = fmt::format("'{:.40}'", node_->Scalar());
  Fail(fmt::format("{} must be {}, not {}", path_.empty() ? "a scenario" : path_, expected, found),
       hint);
}

bool Setting::IsScalar() const { return node_->IsScalar(); }

std::string Setting::Text() const {
  if (!node_->IsScalar()) WrongType("text", "put quotes round text that has ':', ',' or brackets");
  return node_->Scalar();
}

std::string Setting::Name() const {
  const std::string name = node_->IsScalar() ? node_->Scalar() : "";
  const bool is_atom = !name.empty() && NameLength(name) == name.size() &&
                       WordLength(name) == name.size() && !IsKeyword(name);
  const bool is_ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
  if (!is_atom || !is_ascii) {
    WrongType("a name", "a name starts with a to z, and goes on with letters, digits and '_'");
  }
  return name;
}

std::string Setting::OneOf(const std::vector<std::string>& known, std::string_view kind) const {
  const std::string name = Text();
  if (std::ranges::count(known, name) == 0) {
    Fail(fmt::format("there is no {} called '{}'", kind, name), Suggest(name, known));
  }
  return name;
}

std::filesystem::path Setting::Path() const {
  const bool overridden = file_->name.starts_with(kOverrideSource);
  const auto folder = overridden ? "" : std::filesystem::path(file_->name).parent_path();
  return (folder / Text()).lexically_normal();
}

double Setting::Quantity(std::initializer_list<Unit> units, std::string_view kind, double least,
                         double most) const {
  std::string_view text = node_->IsScalar() ? std::string_view(node_->Scalar()) : "";
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  std::string_view suffix(end, text.end());
  while (suffix.starts_with(' ')) suffix.remove_prefix(1);
  const auto* unit = std::ranges::find(units, suffix, &Unit::suffix);
  if (error != std::errc() || !std::isfinite(number) || (!suffix.empty() && unit == units.end())) {
    std::string hint = "write a number, with '.' for the decimal point";
    for (const Unit& known : units) {
      if (known.suffix.empty()) continue;
      hint +=
          fmt::format("{}{}", hint.ends_with("point") ? "; it may end in " : " or ", known.suffix);
    }
    WrongType(kind, hint);
  }
  const double value = suffix.empty() ? number : number * unit->size;
  if (value < least || value > most) {
    const std::string_view si = units.size() > 0 ? units.begin()->suffix : "";
    WrongType(fmt::format("from {:g}{} to {:g}{}", least, si, most, si),
              si.empty() ? "choose a value in that range"
                         : fmt::format("a number with no unit is in {}", si));
  }
  return value;
}

int Setting::Integer(int least, int most) const {
  const double value = Quantity({}, "a whole number", least, most);
  if (value != std::trunc(value)) WrongType("a whole number", "leave out the fraction");
  return static_cast<int>(value);
}

double Setting::Number(double least, double most) const {
  return Quantity({}, "a number", least, most);
}

double Setting::Length(double least, double most) const {
  return Quantity({{"m", 1}, {"cm", 0.01}, {"mm", 0.001}}, "a length", least, most);
}

double Setting::Angle(double least, double most) const {
  return Quantity({{"rad", 1}, {"deg", std::numbers::pi / 180}}, "an angle", least, most);
}

double Setting::Seconds(double least, double most) const {
  return Quantity({{"s", 1}, {"ms", 0.001}, {"min", 60}}, "a time", least, most);
}

double Setting::Share() const { return Quantity({{"", 1}, {"%", 0.01}}, "a share", 0, 1); }

std::vector<Setting> Setting::Items(std::size_t least, std::size_t most) const {
  if (!node_->IsSequence()) WrongType("a list", "write it in brackets, as in [a, b]");
  if (node_->size() < least || node_->size() > most) {
    Fail(fmt::format("{} must have {} items, not {}", path_,
                     least == most ? fmt::to_string(least) : fmt::format("{} to {}", least, most),
                     node_->size()),
         "',' separates items, and '.' is the decimal point");
  }
  const auto inside = overrides_->lower_bound(path_ + '.');
  if (inside != overrides_->end() && inside->first.starts_with(path_ + '.')) {
    Fail(fmt::format("--set {} names a part of a list", inside->first),
         fmt::format("set the whole of it: --set '{}=[...]'", path_));
  }
  std::vector<Setting> items;
  for (const YAML::Node& item : *node_) {
    items.push_back(Child(item, fmt::format("{}[{}]", path_, items.size())));
  }
  return items;
}

std::vector<Setting::Entry> Setting::Keyed() const {
  std::vector<Entry> entries = Written();
  ApplyOverrides(entries);
  return entries;
}

std::vector<Setting::Entry> Setting::Written() const {
  if (!node_->IsMap() && !node_->IsNull()) WrongType("a map", "write it as lines of 'key: value'");
  if (node_->size() > kMostItems) {
    Fail(fmt::format("this has more than {} entries", kMostItems), "split the cell into several");
  }
  std::vector<Entry> entries;
  for (const auto& pair : *node_) {
    const Setting key = Child(pair.first, "a key of " + (path_.empty() ? "the scenario" : path_));
    const std::string text = key.Text();
    if (std::ranges::any_of(entries,
                            [&](const Entry& entry) { return entry.key.Text() == text; })) {
      key.Fail(fmt::format("the key '{}' is repeated", text), "keep one of them");
    }
    Setting value = Child(pair.second, Join(path_, text));
    if (pair.second.IsNull())
      std::tie(value.line_, value.column_) = std::tie(key.line_, key.column_);
    entries.push_back({key, std::move(value)});
  }
  if (!base_) return entries;

  std::vector<Entry> merged = base_->Written();
  for (Entry& own : entries) {
    const auto inherited =
        std::ranges::find(merged, own.key.Text(), [](const Entry& e) { return e.key.Text(); });
    if (inherited == merged.end()) {
      merged.push_back(std::move(own));
    } else {
      *inherited = {own.key, own.value.Over(inherited->value)};
    }
  }
  return merged;
}

// An override of something deeper makes an empty map for it to go in, if the file has none.
void Setting::ApplyOverrides(std::vector<Entry>& entries) const {
  const std::string prefix = path_.empty() ? "" : path_ + '.';
  for (const auto& [target, text] : *overrides_) {
    if (!target.starts_with(prefix)) continue;
    const std::string key =
        target.substr(prefix.size(), target.find('.', prefix.size()) - prefix.size());
    const bool is_whole = target == prefix + key;
    const auto written =
        std::ranges::find(entries, key, [](const Entry& e) { return e.key.Text(); });
    if (written != entries.end() && !is_whole) {
      if (written->value.node_->IsScalar())
        written->value.WrongType("a map for --set " + target, "");
      continue;
    }
    const auto source = [](std::string name, std::string line) {
      return std::make_shared<const SourceFile>(SourceFile{std::move(name), std::move(line)});
    };
    const auto whole = source(std::string(kOverrideSource), target + '=' + text);
    Entry entry{{whole, overrides_, YAML::Node(key), "a key of " + target},
                {whole, overrides_, YAML::Node(), prefix + key}};
    entry.key.column_ = entry.value.column_ = static_cast<int>(prefix.size()) + 1;
    if (is_whole) {
      const auto value = source(fmt::format("{} {}", kOverrideSource, target), text);
      entry.value = {value, overrides_, Parse(*value), target};
    }
    (written != entries.end() ? *written : entries.emplace_back(entry)) = entry;
  }
}

std::optional<Setting> Setting::Find(const std::string& key) const {
  for (const Entry& entry : Keyed()) {
    if (entry.key.Text() == key) return entry.value;
  }
  return std::nullopt;
}

Setting::Entries Setting::Named() const {
  Entries named;
  for (const Entry& entry : Keyed()) named.emplace_back(entry.key.Name(), entry.value);
  return named;
}

Section::Section(Setting setting, const std::vector<std::string>& keys)
    : setting_(std::move(setting)) {
  for (const Setting::Entry& entry : setting_.Keyed()) {
    const std::string key = entry.key.Text();
    if (std::ranges::count(keys, key) == 0) {
      entry.key.Fail(fmt::format("unknown key '{}'", key), Suggest(key, keys));
    }
    values_.emplace(key, entry.value);
  }
}

std::optional<Setting> Section::Optional(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

Setting Section::Required(const std::string& key) const {
  if (!values_.contains(key)) {
    setting_.Fail(fmt::format("{} is missing", Join(setting_.path(), key)),
                  fmt::format("add '{}: ...' here; docs/scenarios.md describes each key", key));
  }
  return values_.at(key);
}

std::vector<Setting> Section::Items(const std::string& key) const {
  return values_.contains(key) ? values_.at(key).Items() : std::vector<Setting>();
}

Setting::Entries Section::Named(const std::string& key) const {
  return values_.contains(key) ? values_.at(key).Named() : Setting::Entries();
}

}  // namespace tandem::launcher
