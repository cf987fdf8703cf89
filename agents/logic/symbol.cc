#include "agents/logic/symbol.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "agents/logic/names.h"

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
  entry_ = NewEntry(name);
  table.emplace(entry_->name, entry_);
}

const Symbol::Entry* Symbol::NewEntry(std::string_view name) {
  auto* entry = new Entry{std::string(name), std::hash<std::string_view>()(name)};
  const auto* spelling = std::ranges::find(kOperators, name, &OperatorSpelling::text);
  const bool is_step = name.starts_with('{') && name.ends_with('}') &&
                       std::ranges::count(kStepPrefixes, name.substr(1, name.size() - 2)) > 0;
  if (spelling != kOperators.end()) {
    entry->op = spelling->op;
    entry->arity = spelling->arity;
  } else if (is_step) {
    entry->op = Operator::kStep;
    entry->arity = 1;
  } else if (IsActionName(name)) {
    entry->op = Operator::kBuiltin;
  } else if (const std::size_t colons = name.find("::");
             colons != std::string_view::npos && colons > 0 && !name.starts_with('\'')) {
    entry->local_start = colons + 2;
  }
  return entry;
}

Symbol Symbol::In(std::string_view space) const {
  if (space == kDefaultSpace) return has_space() ? Symbol(local()) : *this;
  return Symbol(std::string(space).append("::").append(local()));
}

Symbol Symbol::Negated(bool negated) const {
  if (negated == this->negated()) return *this;
  std::string changed = name();
  return Symbol(negated ? changed.insert(entry_->local_start, "~")
                        : changed.erase(entry_->local_start, 1));
}

}  // namespace tandem
