#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace tandem {

/// A ring buffer that grows. Unlike `std::deque`, it allocates nothing while it is unused, nor
/// while it is in steady use, and a process may have thousands of agents with several each.
template <class Item>
class Queue {
 public:
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item& operator[](std::size_t index) { return ring_[(head_ + index) & mask_]; }
  [[nodiscard]] const Item& operator[](std::size_t index) const {
    return ring_[(head_ + index) & mask_];
  }

  void PushBack(Item&& item) {
    if (size_ == mask_ + 1) Grow();
    (*this)[size_++] = std::move(item);
  }
  /// Both of these take time in proportion to `index`.
  void Insert(std::size_t index, Item item) {
    if (size_ == mask_ + 1) Grow();
    head_ = (head_ - 1) & mask_;
    ++size_;
    for (std::size_t i = 0; i < index; ++i) (*this)[i] = std::move((*this)[i + 1]);
    (*this)[index] = std::move(item);
  }
  Item Take(std::size_t index = 0) {
    Item item = std::move((*this)[index]);
    for (; index > 0; --index) (*this)[index] = std::move((*this)[index - 1]);
    head_ = (head_ + 1) & mask_;
    --size_;
    return item;
  }

  /// Takes out the items that `wanted` picks, in order.
  template <class Test>
  std::vector<Item> TakeIf(Test wanted) {
    std::vector<Item> taken;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (wanted(std::as_const((*this)[i]))) {
        taken.push_back(std::move((*this)[i]));
      } else if (kept++ != i) {
        (*this)[kept - 1] = std::move((*this)[i]);
      }
    }
    size_ = kept;
    return taken;
  }

  /// The index of the first item that `wanted` picks, or `size()`.
  template <class Test>
  [[nodiscard]] std::size_t Find(Test wanted) const {
    std::size_t index = 0;
    while (index < size_ && !wanted((*this)[index])) ++index;
    return index;
  }

 private:
  [[gnu::noinline]] void Grow() {
    std::vector<Item> larger(ring_.empty() ? 2 : 2 * ring_.size());
    for (std::size_t i = 0; i < size_; ++i) larger[i] = std::move((*this)[i]);
    ring_ = std::move(larger);
    mask_ = ring_.size() - 1;
    head_ = 0;
  }

  std::vector<Item> ring_;
  std::size_t mask_ = ~std::size_t{0};  // One less than its size, which is a power of two or zero.
  std::size_t head_ = 0;
  std::size_t size_ = 0;
};

}  // namespace tandem
