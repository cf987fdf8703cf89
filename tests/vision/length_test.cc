#include "vision/length.h"

#include <gtest/gtest.h>

namespace tandem::vision {
namespace {

TEST(ParseLength, ReadsEveryUnitAsMetres) {
  for (const char* text : {"30mm", "3 cm", "0.03m", "0.03", "3e-2", " 30 mm "}) {
    EXPECT_EQ(ParseLength(text), 0.03) << text;
  }
  EXPECT_EQ(ParseLength("-5mm"), -0.005);
}

TEST(ParseLength, RefusesAnythingElse) {
  for (const char* text : {"", " ", "mm", "3in", "3,5cm", "3 m m", "nan", "inf", "1e999"}) {
    EXPECT_EQ(ParseLength(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace tandem::vision
