#include <gtest/gtest.h>

#include "tests/fuzz/trials.h"

namespace tandem::testing {
namespace {

TEST(Readers, CopeWithEachInputThatOnceBrokeThem) {
  for (const char* finding : {
           "",
       }) {
    EXPECT_NO_THROW(TryReaders(finding)) << finding;
  }
}

}  // namespace
}  // namespace tandem::testing
