#include <map>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/command.h"

namespace tandem::testing {
namespace {

constexpr const char* kVocabulary = R"(
    #include "agents/plans/plans.h"
    using namespace tandem::plans;
    constexpr Belief<"heat", double, int> heat;
    constexpr Signal<"ping", int> ping;
    constexpr Var<"T", double> T;
    constexpr Var<"H", int> H;
)";

// The failed assertions, by the file that `#line` last named before each.
std::map<std::string, std::string> Causes(const std::string& diagnostics) {
  std::map<std::string, std::string> causes;
  std::string statement;
  std::istringstream lines(diagnostics);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("statement")) statement = line.substr(0, line.find(':'));
    if (line.find("error: ") != std::string::npos) causes[statement] += line + '\n';
  }
  return causes;
}

TEST(CppPlanMistakes, AreCompileErrorsThatNameTheirCause) {
#ifdef __clang__
  GTEST_SKIP() << "this reads errors in the order that GCC gives them";
#endif
  const std::vector<std::pair<std::string, std::string>> statements = {
      {"mind.On(heat(T, H)).Run([](Self&, double, int) {})", ""},
      {"mind.Add(heat(37.5))", "not the number of arguments"},
      {"mind.Add(heat(\"hot\", 3))", "this value's type is not the one declared"},
      {"mind.Add(heat(37.5, 3.5))", "this value's type is not the one declared"},
      {"(void)mind.On(heat(H, any))", "this variable's type is not the one declared"},
      {"mind.Add(heat(T, 3))", "needs a value for each argument"},
      {"mind.Add(ping(1))", "only a belief can be added"},
      {"mind.On(heat(T, H)).Run([](Self&, double) {})", "one parameter for each variable"},
      {"mind.On(heat(T, H)).Run([](Self&, int, double) {})", "exactly its variable's type"},
      {"mind.On(ping(H)).Run(T, [](Self&, double) {})", "neither the trigger nor an earlier When"},
      {"(void)mind.On(ping(H)).When(ping(H))", "a condition is about a belief"},
      {"mind.On(ping(H)).Run([](Self&, int) { return 1.5; })", "a body returns nothing"}};
  std::string source = kVocabulary;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const std::string name = "statement" + std::to_string(i);
    source +=
        "#line 1 \"" + name + "\"\nvoid " + name + "(Mind mind) { " + statements[i].first + "; }\n";
  }
  const ScratchFolder folder;
  folder.Write("plans.cc", source);
  const Command::Result result = Command({TANDEM_COMPILER, "-std=c++20", "-fsyntax-only", "-I",
                                          TANDEM_SOURCE_DIR, folder / "plans.cc"})
                                     .Finish();

  std::map<std::string, std::string> causes = Causes(result.err);
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const std::string& errors = causes["statement" + std::to_string(i)];
    const auto& [statement, cause] = statements[i];
    EXPECT_EQ(errors.empty(), cause.empty()) << statement << errors;
    EXPECT_THAT(errors.substr(0, errors.find('\n')), ::testing::HasSubstr(cause)) << statement;
  }
}

}  // namespace
}  // namespace tandem::testing
