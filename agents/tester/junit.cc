#include "agents/tester/junit.h"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

namespace tandem::tester {
namespace {

// XML has no way at all to write most control characters.
std::string Legal(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return text;
}

pugi::xml_node AddCase(pugi::xml_node suite, const std::string& file, const std::string& name) {
  pugi::xml_node node = suite.append_child("testcase");
  node.append_attribute("classname") = Legal(std::filesystem::path(file).stem()).c_str();
  node.append_attribute("name") = Legal(name).c_str();
  node.append_attribute("file") = Legal(file).c_str();
  return node;
}

void AddFault(pugi::xml_node test, const char* kind, const std::string& text) {
  pugi::xml_node fault = test.append_child(kind);
  fault.append_attribute("message") = Legal(text.substr(0, text.find('\n'))).c_str();
  fault.text() = Legal(text).c_str();
}

void AddSuite(pugi::xml_node suites, const FileResult& file) {
  const int errors = file.error.empty() ? 0 : 1;
  pugi::xml_node suite = suites.append_child("testsuite");
  suite.append_attribute("name") = Legal(file.file).c_str();
  suite.append_attribute("tests") = file.tests.size() + errors;
  suite.append_attribute("failures") = std::ranges::count_if(
      file.tests, [](const TestResult& test) { return !test.failures.empty(); });
  suite.append_attribute("errors") = errors;
  if (errors > 0) AddFault(AddCase(suite, file.file, "reading"), "error", file.error);
  for (const TestResult& test : file.tests) {
    pugi::xml_node node = AddCase(suite, file.file, test.name);
    node.append_attribute("line") = test.position.line;
    node.append_attribute("assertions") = test.passed + test.failures.size();
    node.append_attribute("time").set_value(ToSeconds(test.took), 9);
    std::string text;
    for (const std::string& failure : test.failures) text += failure + '\n';
    if (!text.empty()) AddFault(node, "failure", text);
  }
}

}  // namespace

std::string ToJUnit(std::span<const FileResult> files) {
  pugi::xml_document document;
  const pugi::xml_node suites = document.append_child("testsuites");
  for (const FileResult& file : files) AddSuite(suites, file);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace tandem::tester
