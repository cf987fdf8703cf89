#include <filesystem>
#include <sstream>

#include <gmock/gmock.h>

#include "agents/agentspeak/actions/manual.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> Expectations() {
  std::vector<fs::path> files;
  for (const fs::path& file :
       fs::directory_iterator(TANDEM_SOURCE_DIR "/tests/agents/agentspeak/conformance")) {
    if (file.extension() == ".expected") files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

// NAME.expected is what Jason 3.3.2 prints for NAME.mas2j, or else for NAME.asl.
class Conformance : public ::testing::TestWithParam<fs::path> {};

TEST_P(Conformance, PrintsWhatJasonPrints) {
  fs::path program = GetParam();
  if (!fs::exists(program.replace_extension(".mas2j"))) program.replace_extension(".asl");
  Society society;
  society.Deploy(program);
  EXPECT_EQ(society.Run(), LocalPlatform::Ending::kStopped);

  std::ostringstream printed;
  for (const std::string& line : society.labelled) printed << line << '\n';
  EXPECT_EQ(printed.str(), ReadSourceFile(GetParam()).text);
}

INSTANTIATE_TEST_SUITE_P(AgentSpeak, Conformance, ::testing::ValuesIn(Expectations()),
                         [](const auto& test) { return test.param.stem().string(); });

TEST(StandardLibrary, HasEveryNameThatJasonsHas) {
  const std::vector<std::string> names = agentspeak::StandardActions().Names();
  std::istringstream wanted(
      ReadSourceFile(TANDEM_SOURCE_DIR "/tests/agents/agentspeak/jason_names.txt").text);
  int count = 0;
  for (std::string name; wanted >> name; ++count) EXPECT_THAT(names, ::testing::Contains(name));
  EXPECT_EQ(count, 138 + 25);
}

TEST(StandardLibrary, IsListedInTheManualAsTheTableHasIt) {
  EXPECT_TRUE(ReadSourceFile(TANDEM_SOURCE_DIR "/docs/actions.md")
                  .text.ends_with("-->\n\n" + agentspeak::StandardActionsManual()))
      << "replace the list at its end with what `tandem actions` prints";
}

}  // namespace
}  // namespace tandem::testing
