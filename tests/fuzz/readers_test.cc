#include <filesystem>

#include <gtest/gtest.h>

#include "agents/agentspeak/diagnostic.h"
#include "tests/fuzz/trials.h"

namespace tandem::testing {
namespace {

TEST(Readers, CopeWithAProgramThatIsCutShortAnywhere) {
  int trials = 0;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(
           TANDEM_SOURCE_DIR "/tests/agents/agentspeak/conformance")) {
    if (file.extension() != ".asl" && file.extension() != ".mas2j") continue;
    const std::string text = ReadSourceFile(file).text;
    for (std::size_t length = 0; length <= text.size(); length += 3, ++trials) {
      ASSERT_NO_THROW(TryReaders(text.substr(0, length))) << file << " cut at " << length;
    }
  }
  EXPECT_GT(trials, 1000);
}

}  // namespace
}  // namespace tandem::testing
