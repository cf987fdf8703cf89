#include <filesystem>

#include <gtest/gtest.h>

#include "agents/agentspeak/diagnostic.h"
#include "agents/runtime/random.h"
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

TEST(Readers, CopeWithWhatANetworkHasCutShortOrGarbled) {
  Random random(1, "garbling");
  for (const std::string& sample : NetworkSamples()) {
    for (std::size_t at = 0; at < sample.size(); ++at) {
      ASSERT_NO_THROW(TryNetworkReaders(sample.substr(0, at))) << sample << " cut at " << at;
      for (int trial = 0; trial < 8; ++trial) {
        std::string garbled = sample;
        garbled[at] = sample[random.Index(sample.size())];
        ASSERT_NO_THROW(TryNetworkReaders(garbled)) << garbled;
      }
    }
  }
}

TEST(Readers, LetThroughNoTermThatHarmsTheHubOrAnAgent) {
  for (const std::string& answer : AnswersWithOddTerms()) {
    ASSERT_NO_THROW(TryNetworkReaders(answer)) << ::testing::PrintToString(answer);
  }
}

}  // namespace
}  // namespace tandem::testing
