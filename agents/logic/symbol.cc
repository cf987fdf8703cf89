#include "agents/logic/symbol.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

namespace tandem {
namespace {

// A microcontroller has no std::mutex, and the table is held only for a look-up.
class SpinLock {
 public:
  explicit SpinLock(std::atomic_flag& flag) : flag_(flag) {
    while (flag_.test_and_set(std::memory_order_acquire)) {
    }
  }
  ~SpinLock() { flag_.clear(std::memory_order_release); }
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;

 private:
  std::atomic_flag& flag_;
};

}  // namespace

Symbol::Symbol(std::string_view name) {
  static std::atomic_flag busy;
  // Never destroyed, so that a symbol stays valid in other objects' destructors.
  static auto& table = *new std::unordered_map<std::string_view, const Entry*>;

  const SpinLock lock(busy);
  if (const auto known = table.find(name); known != table.end()) {
    entry_ = known->second;
    return;
  }
  auto* entry = new Entry{std::string(name), std::hash<std::string_view>()(name)};
  const auto* spelling = std::ranges::find(kOperators, name, &OperatorSpelling::text);
  if (spelling != kOperators.end()) {
    entry->op = spelling->op;
    entry->arity = spelling->arity;
  } else if (name.find('.') != std::string_view::npos) {
    entry->op = Operator::kBuiltin;
  }
  table.emplace(entry->name, entry);
  entry_ = entry;
}

}  // namespace tandem
