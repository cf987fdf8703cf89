#include "arms/urdf_document.h"

#include <algorithm>
#include <cmath>
#include <locale>
#include <mutex>
#include <sstream>
#include <utility>

#include <console_bridge/console.h>
#include <fmt/core.h>
#include <urdf_parser/urdf_parser.h>

#include "arms/urdf.h"

namespace tandem::arms {
namespace {

constexpr size_t kMaxBytes = 1 << 20;
constexpr int kMaxDepth = 32;  // urdfdom's parser recurses, and would run out of stack.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Collects the errors that urdfdom would print while it lives.
class ErrorLog : public console_bridge::OutputHandler {
 public:
  ErrorLog() { console_bridge::useOutputHandler(this); }
  ~ErrorLog() override {
    // console_bridge also remembers the handler before last, which must not be this one.
    console_bridge::useOutputHandler(outer_);
    console_bridge::useOutputHandler(outer_);
  }

  void log(const std::string& text, console_bridge::LogLevel level, const char* /*file*/,
           int /*line*/) override {
    if (level < console_bridge::CONSOLE_BRIDGE_LOG_ERROR) return;
    errors_ += errors_.empty() ? text : "; " + text;
  }

  [[nodiscard]] const std::string& errors() const { return errors_; }

 private:
  static inline std::mutex mutex_;  // A process has only one handler.
  std::scoped_lock<std::mutex> lock_{mutex_};
  console_bridge::OutputHandler* outer_ = console_bridge::getOutputHandler();
  std::string errors_;
};

/// The element that urdfdom's `errors` are about. They give no position, but they quote the names
/// of links and joints, or else the offending value.
pugi::xml_node FindCulprit(pugi::xml_node robot, const std::string& errors) {
  const auto quoted = [&](const std::string& word) {
    return errors.find('[' + word + ']') != std::string::npos ||
           errors.find('\'' + word + '\'') != std::string::npos;
  };
  const auto holds_quoted_word = [&](pugi::xml_node element) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      std::istringstream words(attribute.value());
      for (std::string word; words >> word;) {
        if (quoted(word)) return true;
      }
    }
    return false;
  };

  // Joints come first: an error that names both a joint and a link is the joint's.
  for (const char* kind : {"joint", "link"}) {
    for (const pugi::xml_node element : robot.children(kind)) {
      if (!quoted(element.attribute("name").value())) continue;
      const pugi::xml_node part = element.find_node(holds_quoted_word);
      return part ? part : element;
    }
  }
  const pugi::xml_node element = robot.find_node(holds_quoted_word);
  return element ? element : robot;
}

}  // namespace

UrdfDocument::UrdfDocument(std::string_view text) : text_(text) {
  if (text_.size() > kMaxBytes) {
    FailAt(0, fmt::format("the description has {} bytes; the most is {}", text_.size(), kMaxBytes));
  }
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
  ParseXml();
  ParseModel();
}

void UrdfDocument::ParseXml() {
  if (const size_t offset = text_.find('\0'); offset != std::string_view::npos) {
    FailAt(offset, "this is not UTF-8 text; save the file as UTF-8");
  }
  const pugi::xml_parse_result result =
      xml_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) FailAt(result.offset, fmt::format("malformed XML: {}", result.description()));
  if (!robot()) Fail(xml_.document_element(), "the outermost element must be <robot>");
  CheckNesting(robot(), 1);
  // What xacro has made may still declare its namespace, but has none of its elements.
  const pugi::xml_node macro = robot().find_node(
      [](pugi::xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
  if (macro) Fail(macro, kIsXacro);
}

void UrdfDocument::CheckNesting(pugi::xml_node element, int depth) const {
  if (depth > kMaxDepth) Fail(element, fmt::format("elements nest more than {} deep", kMaxDepth));
  for (const pugi::xml_node child : element.children()) CheckNesting(child, depth + 1);
}

void UrdfDocument::ParseModel() {
  // urdfdom gets pugixml's reading of the text, so that the two cannot disagree about it.
  std::ostringstream plain;
  robot().print(plain);

  // It leaves a malformed shape out and carries on, so even with a model, an error is an error.
  const ErrorLog log;
  model_ = urdf::parseURDF(plain.str());
  if (!log.errors().empty()) Fail(FindCulprit(robot(), log.errors()), log.errors());
  if (!model_) Fail(robot(), "urdfdom cannot read this robot");
}

pugi::xml_node UrdfDocument::ElementOf(const urdf::Link& link) const {
  return robot().find_child_by_attribute("link", "name", link.name.c_str());
}

pugi::xml_node UrdfDocument::ElementOf(const urdf::Joint& joint) const {
  return robot().find_child_by_attribute("joint", "name", joint.name.c_str());
}

double UrdfDocument::PositiveNumber(pugi::xml_node element, const char* attribute) const {
  const pugi::xml_attribute found = element.attribute(attribute);
  if (!found)
    Fail(element, fmt::format("<{}> needs the attribute '{}'", element.name(), attribute));

  std::istringstream stream(found.value());
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !(stream >> std::ws).eof() || value <= 0) {
    Fail(element,
         fmt::format("'{}' must be a number above zero, not '{}'", attribute, found.value()));
  }
  return value;
}

void UrdfDocument::Fail(pugi::xml_node element, const std::string& cause) const {
  // pugixml gives the offset of the name, which follows the '<'.
  FailAt(std::max<ptrdiff_t>(element.offset_debug() - 1, 0), cause);
}

void UrdfDocument::FailAt(size_t offset, const std::string& cause) const {
  const std::string_view before = text_.substr(0, offset);
  const std::string_view on_line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  throw UrdfError(1 + static_cast<int>(std::ranges::count(before, '\n')),
                  1 + static_cast<int>(std::ranges::count_if(on_line, starts_character)), cause);
}

}  // namespace tandem::arms
