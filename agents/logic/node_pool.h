#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

namespace tandem {

/// The memory of terms. Nearly every step of a plan makes a small term and frees another, so each
/// thread keeps a few blocks of each small size, and the heap is seldom asked.
class NodePool {
 public:
  static constexpr std::size_t kUnit = 16;  ///< Bytes.

  static void* Take(std::size_t units) {
    if (units >= kSizes || shelves_[units].first == nullptr) return TakeNew(units);
    Shelf& shelf = shelves_[units];
    ++shelf.room;
    return std::exchange(shelf.first, shelf.first->next);
  }

  /// @param units As many as it was taken with, or fewer.
  static void Give(void* memory, std::size_t units) noexcept {
    if (units >= kSizes || shelves_[units].room == 0) return ::operator delete(memory);
    Shelf& shelf = shelves_[units];
    --shelf.room;
    shelf.first = new (memory) Block{shelf.first};
  }

 private:
  static constexpr std::size_t kSizes = 12;

  struct Block {
    Block* next;
  };
  struct Shelf {
    Block* first;
    std::size_t room;  // None until the thread has arranged to empty it when it ends.
  };
  struct Keeper;

  static void* TakeNew(std::size_t units);

  static constinit thread_local std::array<Shelf, kSizes> shelves_;
};

}  // namespace tandem
