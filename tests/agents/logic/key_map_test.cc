#include "agents/logic/key_map.h"

#include <map>
#include <random>

#include <gtest/gtest.h>

namespace tandem {
namespace {

TEST(KeyMap, AgreesWithTheStandardMapThroughRandomChanges) {
  std::mt19937_64 random(1);
  std::vector<IndexKey> keys(200);
  for (IndexKey& key : keys) key = random() | 1;
  KeyMap<int> table;
  std::map<IndexKey, int> expected;
  for (int change = 1; change <= 5000; ++change) {
    const IndexKey key = keys[random() % keys.size()];
    if (random() % 2 == 0) {
      table[key] += change;
      expected[key] += change;
    } else if (expected.erase(key) > 0) {
      table.Erase(key);
    }
    for (const IndexKey each : keys) {
      const int* found = table.Find(each);
      ASSERT_EQ(found != nullptr ? *found : 0, expected.contains(each) ? expected[each] : 0);
    }
    ASSERT_EQ(table.empty(), expected.empty());
  }
}

}  // namespace
}  // namespace tandem
