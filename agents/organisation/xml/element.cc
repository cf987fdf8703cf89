#include "agents/organisation/xml/element.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "agents/logic/names.h"

namespace tandem::organisation {
namespace {

std::string Trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kSpace) + 1));
}

void CheckAmong(const Element& element, std::string_view word, Element::Words known,
                std::string_view message) {
  if (std::ranges::find(known, word) != known.end()) return;
  const std::vector<std::string> words(known.begin(), known.end());
  element.Fail(message, words.empty() ? "it takes none" : Suggest(word, words));
}

}  // namespace

struct Element::Document {
  explicit Document(const SourceFile& file) : file(file) {
    const std::string& text = file.text;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) line_starts.push_back(i + 1);
    }
  }

  [[nodiscard]] SourcePosition PositionAt(std::ptrdiff_t offset) const {
    const auto at = std::min<std::size_t>(std::max<std::ptrdiff_t>(offset, 0), file.text.size());
    const auto next = std::ranges::upper_bound(line_starts, at);
    const std::string_view before = std::string_view(file.text).substr(next[-1], at - next[-1]);
    return {Symbol(file.name), static_cast<int>(next - line_starts.begin()),
            static_cast<int>(std::ranges::count_if(before, StartsCharacter)) + 1};
  }

  const SourceFile& file;
  std::vector<std::size_t> line_starts{0};
  pugi::xml_document xml;
};

Element Element::Load(const SourceFile& file, std::string_view tag) {
  const auto document = std::make_shared<Document>(file);
  const pugi::xml_parse_result result = document->xml.load_buffer(
      file.text.data(), file.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const SourcePosition at = document->PositionAt(result.offset);
    throw InputError(
        file.Report(at.line, at.column, fmt::format("this is not XML: {}", result.description())));
  }

  struct Census : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
      last = node;
      return depth() < kMaxDepth && ++count <= kMostElements;
    }
    pugi::xml_node last;
    int count = 0;
  } census;
  if (!document->xml.traverse(census)) {
    Element(document, census.last)
        .Fail(fmt::format("a file may have {} elements, nested {} deep", kMostElements, kMaxDepth));
  }
  Element root(document, document->xml.document_element());
  if (root.tag() != tag) root.Fail(fmt::format("expected <{}>, found <{}>", tag, root.tag()));
  return root;
}

std::string_view Element::tag() const {
  const std::string_view name = node_.name();
  return name.substr(name.find(':') + 1);
}

SourcePosition Element::position() const { return document_->PositionAt(node_.offset_debug() - 1); }

void Element::Fail(std::string_view message, std::string_view hint) const {
  const SourcePosition at = position();
  throw InputError(document_->file.Report(at.line, at.column, message, hint));
}

void Element::Allow(Words attributes, Words children) const {
  for (const pugi::xml_attribute attribute : node_.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "xmlns" || name.find(':') != std::string_view::npos) continue;
    CheckAmong(*this, name, attributes, fmt::format("<{}> has no attribute '{}'", tag(), name));
    if (node_.attribute(attribute.name()) != attribute)
      Fail(fmt::format("'{}' is given twice", name));
  }
  for (const Element& child : All("")) {
    if (child.tag() == "properties") continue;
    CheckAmong(child, child.tag(), children,
               fmt::format("<{}> does not belong in <{}>", child.tag(), tag()));
  }
}

std::vector<Element> Element::All(std::string_view child) const {
  std::vector<Element> found;
  for (const pugi::xml_node node : node_.children()) {
    Element each(document_, node);
    if (node.type() == pugi::node_element && (child.empty() || each.tag() == child)) {
      found.push_back(std::move(each));
    }
  }
  return found;
}

std::vector<Element> Element::Listed(const char* list, const char* child) const {
  std::vector<Element> found;
  for (const Element& each : All(list)) {
    each.Allow({}, {child});
    std::ranges::move(each.All(child), std::back_inserter(found));
  }
  return found;
}

std::optional<Element> Element::AtMostOne(std::string_view child) const {
  const std::vector<Element> found = All(child);
  if (found.size() > 1) found[1].Fail(fmt::format("<{}> has only one <{}>", tag(), child));
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::string Element::Optional(const char* attribute) const {
  return Trimmed(node_.attribute(attribute).value());
}

std::string Element::Required(const char* attribute) const {
  std::string value = Optional(attribute);
  if (value.empty()) Fail(fmt::format("<{}> needs the attribute '{}'", tag(), attribute));
  return value;
}

std::string Element::OneOf(const char* attribute, Words choices) const {
  const std::string value = Optional(attribute);
  if (value.empty()) return *choices.begin();
  CheckAmong(*this, value, choices, fmt::format("'{}' cannot be {}", attribute, value));
  return value;
}

std::optional<int> Element::Count(const char* attribute) const {
  const std::string text = Optional(attribute);
  if (text.empty()) return std::nullopt;
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || *end != '\0' || count < 0) {
    Fail(fmt::format("'{}' must be a whole number, 0 or more, not {}", attribute, text));
  }
  return count;
}

TimeLimit Element::Limit(const char* attribute) const {
  static const std::map<std::string, double> kSeconds = {
      {"millisecond", 1e-3}, {"second", 1},  {"minute", 60},
      {"hour", 3600},        {"day", 86400}, {"year", 365 * 86400}};
  const std::string text = Optional(attribute);
  if (text.empty() || text == "infinity" || text == "never") return {};
  double count = -1;
  std::string unit = Trimmed(std::from_chars(text.data(), text.data() + text.size(), count).ptr);
  if (unit.ends_with('s')) unit.pop_back();
  if (!(count >= 0) || !kSeconds.contains(unit)) {
    Fail(fmt::format("'{}' must be a number and a unit, not {}", attribute, text),
         "as in \"90 seconds\"; the units are milliseconds, seconds, minutes, hours, days and "
         "years");
  }
  return {text, FromSeconds(count * kSeconds.at(unit))};
}

void Element::Read(Cardinality& cardinality) const {
  cardinality = {Count("min").value_or(cardinality.least), Count("max").value_or(cardinality.most)};
}

Properties Element::ReadProperties() const {
  Properties properties;
  for (const Element& property : Listed("properties", "property")) {
    property.Allow({"id", "value"});
    properties[property.Required("id")] = property.Optional("value");
  }
  return properties;
}

}  // namespace tandem::organisation
