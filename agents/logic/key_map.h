#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace tandem {

/// What clauses and plans are indexed by. Terms with different keys do not unify, unless one of
/// them has `kAnyKey`.
using IndexKey = std::size_t;
inline constexpr IndexKey kAnyKey = 0;

/// A hash table from any key but `kAnyKey`, whose values move when it changes. The allocation
/// that `std::unordered_map` makes for each entry would be most of the cost of a belief.
template <class Value>
class KeyMap {
 public:
  [[nodiscard]] bool empty() const { return size_ == 0; }

  [[nodiscard]] const Value* Find(IndexKey key) const {
    if (empty()) return nullptr;
    const Bucket& bucket = buckets_[Locate(key)];
    return bucket.key == key ? &bucket.value : nullptr;
  }

  Value& operator[](IndexKey key) {
    if (2 * (size_ + 1) > buckets_.size()) Grow();
    Bucket& bucket = buckets_[Locate(key)];
    if (std::exchange(bucket.key, key) != key) ++size_;
    return bucket.value;
  }

  /// `key` must be there.
  void Erase(IndexKey key) {
    std::size_t gap = Locate(key);
    // Any later entry that a search reaches only through the gap moves into it.
    for (std::size_t at = Wrap(gap + 1); buckets_[at].key != kAnyKey; at = Wrap(at + 1)) {
      if (Wrap(at - HomeOf(buckets_[at].key)) < Wrap(at - gap)) continue;
      buckets_[std::exchange(gap, at)] = std::move(buckets_[at]);
    }
    buckets_[gap] = {};
    --size_;
  }

 private:
  struct Bucket {
    IndexKey key = kAnyKey;
    Value value;
  };

  [[nodiscard]] std::size_t Wrap(std::size_t index) const { return index & (buckets_.size() - 1); }

  // Fibonacci hashing, so that all of a key's bits count.
  [[nodiscard]] std::size_t HomeOf(IndexKey key) const {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    return key * kGolden >> (64 - std::countr_zero(buckets_.size()));
  }

  // The bucket that has `key`, or else the empty one where it belongs.
  [[nodiscard]] std::size_t Locate(IndexKey key) const {
    std::size_t at = HomeOf(key);
    while (buckets_[at].key != key && buckets_[at].key != kAnyKey) at = Wrap(at + 1);
    return at;
  }

  void Grow() {
    const std::size_t count = buckets_.empty() ? 2 : 2 * buckets_.size();
    for (Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(count))) {
      if (bucket.key != kAnyKey) buckets_[Locate(bucket.key)] = std::move(bucket);
    }
  }

  std::vector<Bucket> buckets_;  // A power of two of them, at most half in use.
  std::size_t size_ = 0;
};

}  // namespace tandem
