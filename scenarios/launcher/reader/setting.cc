#include "scenarios/launcher/reader/setting.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "agents/logic/names.h"

namespace tandem::launcher {
namespace {

constexpr std::string_view kOverrideSource = "--set";

// An alias costs nothing to parse, however much it stands for.
void CheckSize(const SourceFile& file, const YAML::Node& node, int depth, int& count) {
  constexpr int kMostValues = 200'000;
  constexpr int kDeepest = 32;
  if (++count > kMostValues || depth > kDeepest) {
    throw InputError(file.Report(
        node.Mark().line + 1, node.Mark().column + 1,
        fmt::format(
            "with its aliases written out, this file has over {} values or nests over {} deep",
            kMostValues, kDeepest),
        "is there an alias inside its own anchor?"));
  }
  for (const auto& part : node) {
    CheckSize(file, node.IsMap() ? part.second : static_cast<const YAML::Node&>(part), depth + 1,
              count);
  }
}

YAML::Node Parse(const SourceFile& file) {
  try {
    // YAML takes a lone CR for the end of a line, and yaml-cpp does not.
    std::string text = file.text;
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    const YAML::Node root = YAML::Load(text);
    int count = 0;
    CheckSize(file, root, 0, count);
    return root;
  } catch (const YAML::ParserException& error) {
    throw InputError(file.Report(
        error.mark.line + 1, error.mark.column + 1, "this is not valid YAML: " + error.msg,
        "indent with spaces, not tabs, and close every bracket and quote"));
  }
}

// Of its alternatives, the one that is written as `node` is.
const ValueType& TypeFor(const YAML::Node& node, const ValueType& type) {
  if (type.kind != ValueType::Kind::kEither) return type;
  return type.parts[node.IsScalar() ? 0 : 1];
}

std::string_view NounFor(ValueType::Kind kind) {
  switch (kind) {
    case ValueType::Kind::kInteger: return "a whole number";
    case ValueType::Kind::kLength: return "a length";
    case ValueType::Kind::kAngle: return "an angle";
    case ValueType::Kind::kSeconds: return "a time";
    case ValueType::Kind::kSpeed: return "a speed";
    case ValueType::Kind::kShare: return "a share";
    default: return "a number";
  }
}

// With numbers in place of `<i>`, `<i+1>`, `<i-2>` and the like.
std::string Numbered(std::string text, int number) {
  for (auto at = text.find("<i"); at != std::string::npos; at = text.find("<i", at + 1)) {
    const char* end = text.c_str() + at + 2;
    const int sign = *end == '-' ? -1 : 1;
    unsigned short step = 0;
    if (*end == '-' || *end == '+')
      end = std::from_chars(end + 1, text.c_str() + text.size(), step).ptr;
    if (*end != '>') continue;
    text.replace(at, end + 1 - (text.c_str() + at), std::to_string(number + sign * step));
  }
  return text;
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
                 const YAML::Node& node, const ValueType& type, std::string path)
    : file_(std::move(file)),
      overrides_(std::move(overrides)),
      node_(std::make_shared<YAML::Node>(node)),
      type_(&TypeFor(node, type)),
      path_(std::move(path)),
      line_(std::max(node.Mark().line + 1, 1)),
      column_(std::max(node.Mark().column + 1, 1)) {}

Setting Setting::Load(SourceFile file, const ValueType& type, Overrides overrides) {
  const YAML::Node root = Parse(file);
  return {std::make_shared<SourceFile>(std::move(file)),
          std::make_shared<Overrides>(std::move(overrides)), root, type, ""};
}

Setting Setting::Child(const YAML::Node& node, const ValueType& type, std::string path) const {
  Setting child(file_, overrides_, node, type, std::move(path));
  child.stamp_ = stamp_;
  return child;
}

Setting Setting::Stamped(const Stamp& stamp) const {
  Setting copy = *this;
  copy.stamp_ = stamp;
  copy.path_.clear();
  if (base_) copy.base_ = std::make_shared<Setting>(base_->Stamped(stamp));
  return copy;
}

Setting Setting::WithoutOverrides() const {
  Setting plain = *this;
  plain.overrides_ = std::make_shared<Overrides>();
  if (base_) plain.base_ = std::make_shared<Setting>(base_->WithoutOverrides());
  return plain;
}

Setting Setting::Over(const Setting& base) const {
  Setting merged = *this;
  if (node_->IsMap() && base.node_->IsMap()) {
    merged.base_ = std::make_shared<Setting>(base_ ? base_->Over(base) : base);
  }
  return merged;
}

std::string Setting::Report(std::string_view message, std::string_view hint,
                            std::string_view severity) const {
  return file_->Report(line_, column_, message, hint, severity);
}

void Setting::Fail(std::string_view message, std::string_view hint) const {
  throw InputError(Report(message, hint));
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
  return stamp_.number ? Numbered(node_->Scalar(), *stamp_.number) : node_->Scalar();
}

std::string Setting::Name() const {
  const std::string name = node_->IsScalar() ? Text() : "";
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

bool Setting::IsOffTheEnd(const std::vector<std::string>& known) const {
  const auto without_digits = [](std::string name) {
    std::erase_if(name, [](char c) { return IsDigit(c) || c == '-'; });
    return name;
  };
  const std::string name = Text();
  return name != node_->Scalar() && std::ranges::count(known, name) == 0 &&
         std::ranges::count(known, without_digits(name), without_digits) > 0;
}

std::filesystem::path Setting::Path() const {
  const bool overridden = file_->name.starts_with(kOverrideSource);
  const auto folder = overridden ? "" : std::filesystem::path(file_->name).parent_path();
  return (folder / Text()).lexically_normal();
}

double Setting::Number(double least, double most) const {
  const std::span<const ValueType::Unit> units = type_->units();
  std::string_view text = node_->IsScalar() ? std::string_view(node_->Scalar()) : "";
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  std::string_view suffix(end, text.end());
  while (suffix.starts_with(' ')) suffix.remove_prefix(1);
  const auto unit = std::ranges::find(units, suffix, &ValueType::Unit::suffix);
  if (error != std::errc() || !std::isfinite(number) || (!suffix.empty() && unit == units.end())) {
    std::string hint = "write a number, with '.' for the decimal point";
    for (const ValueType::Unit& known : units) {
      if (known.suffix.empty()) continue;
      hint +=
          fmt::format("{}{}", hint.ends_with("point") ? "; it may end in " : " or ", known.suffix);
    }
    WrongType(NounFor(type_->kind), hint);
  }
  const double value = suffix.empty() ? number : number * unit->size;
  if (value < least || value > most) {
    const std::string_view si = units.empty() ? "" : units.front().suffix;
    WrongType(fmt::format("from {:g}{} to {:g}{}", least, si, most, si),
              si.empty() ? "choose a value in that range"
                         : fmt::format("a number with no unit is in {}", si));
  }
  return value;
}

int Setting::Integer() const {
  const double value = Number();
  if (value != std::trunc(value)) WrongType("a whole number", "leave out the fraction");
  return static_cast<int>(value);
}

std::vector<Setting> Setting::Items() const {
  const auto least = static_cast<std::size_t>(type_->least);
  const auto most = static_cast<std::size_t>(type_->most);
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
    items.push_back(Child(item, type_->parts.at(0), fmt::format("{}[{}]", path_, items.size())));
  }
  return items;
}

std::vector<Setting> Setting::OneOrMany() const {
  if (!IsScalar()) return Items();
  return {*this};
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
    const Setting key =
        Child(pair.first, type_->Under(""), "a key of " + (path_.empty() ? "the scenario" : path_));
    const std::string text = key.Text();
    if (std::ranges::any_of(entries,
                            [&](const Entry& entry) { return entry.key.Text() == text; })) {
      key.Fail(fmt::format("the key '{}' is repeated", text),
               "keep one, and move into it what you need of the other");
    }
    if (text == "<<") continue;
    Setting value = Child(pair.second, type_->Under(text), Join(path_, text));
    if (pair.second.IsNull())
      std::tie(value.line_, value.column_) = std::tie(key.line_, key.column_);
    entries.push_back({key, std::move(value)});
  }
  if (node_->IsMap() && (*node_)["<<"]) Merge((*node_)["<<"], entries);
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

// YAML's merge key: what a map does not say itself, it takes from the first of these that does.
void Setting::Merge(const YAML::Node& merged, std::vector<Entry>& entries) const {
  if (merged.IsSequence()) {
    for (const YAML::Node& each : merged) Merge(each, entries);
    return;
  }
  for (Entry& entry : Child(merged, *type_, path_).Written()) {
    const auto key_of = [](const Entry& e) { return e.key.Text(); };
    if (std::ranges::count(entries, key_of(entry), key_of) == 0)
      entries.push_back(std::move(entry));
  }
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
    Entry entry{{whole, overrides_, YAML::Node(key), type_->Under(""), "a key of " + target},
                {whole, overrides_, YAML::Node(), type_->Under(key), prefix + key}};
    entry.key.column_ = entry.value.column_ = static_cast<int>(prefix.size()) + 1;
    if (is_whole) {
      const auto value = source(fmt::format("{} {}", kOverrideSource, target), text);
      entry.value = {value, overrides_, Parse(*value), type_->Under(key), target};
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
  for (const Entry& entry : Keyed()) {
    if (entry.value.IsScalar() && entry.value.Text() == "none") continue;
    named.emplace_back(entry.key.Name(), entry.value);
  }
  return named;
}

Setting::Entries Setting::Labelled() const {
  Entries labelled;
  for (const Entry& entry : Keyed()) labelled.emplace_back(entry.key.Text(), entry.value);
  return labelled;
}

Section::Section(Setting setting, const std::vector<std::string>& except)
    : setting_(std::move(setting)) {
  std::vector<std::string> keys;
  for (const ValueType::Key& key : setting_.type_->keys) {
    if (std::ranges::count(except, key.name) == 0) keys.emplace_back(key.name);
  }
  for (const Setting::Entry& entry : setting_.Keyed()) {
    const std::string key = entry.key.Text();
    if (std::ranges::count(keys, key) == 0) {
      const bool follows_comma = !key.empty() && IsDigit(key.front());
      entry.key.Fail(
          fmt::format("unknown key '{}'", key),
          follows_comma ? "',' separates keys, and '.' is the decimal point" : Suggest(key, keys));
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

std::vector<Setting> Section::Among(const std::string& key, const std::vector<std::string>& known,
                                    std::string_view kind) const {
  std::vector<Setting> items = Items(key);
  std::erase_if(items, [&](const Setting& item) { return item.IsOffTheEnd(known); });
  for (const Setting& item : items) static_cast<void>(item.OneOf(known, kind));
  return items;
}

void Section::Read(const std::string& key, double& value) const {
  if (const auto given = Optional(key)) value = given->Number();
}

}  // namespace tandem::launcher
