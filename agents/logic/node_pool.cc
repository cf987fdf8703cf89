#include "agents/logic/node_pool.h"

namespace tandem {

constinit thread_local std::array<NodePool::Shelf, NodePool::kSizes> NodePool::shelves_{};

struct NodePool::Keeper {
#ifdef TANDEM_CHECKS_ADDRESSES
  static constexpr std::size_t kRoom = 0;  // A block that is kept would hide a use after its end.
#else
  static constexpr std::size_t kRoom = 256;
#endif

  Keeper() { shelves_.fill({nullptr, kRoom}); }
  ~Keeper() {
    for (Shelf& shelf : shelves_) {
      while (shelf.first != nullptr) {
        ::operator delete(std::exchange(shelf.first, shelf.first->next));
      }
      shelf.room = 0;
    }
  }
};

void* NodePool::TakeNew(std::size_t units) {
  static thread_local const Keeper kKeeper;
  return ::operator new(units * kUnit);
}

}  // namespace tandem
