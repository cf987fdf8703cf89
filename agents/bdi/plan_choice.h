#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "agents/bdi/plan_library.h"
#include "agents/logic/solver.h"

namespace tandem {

/// How one plan fared with an event.
struct Attempt {
  enum class Verdict : std::uint8_t { kChosen, kOtherEvent, kContextFalse, kNotTried };

  std::shared_ptr<const Plan> plan;
  Verdict verdict;
  Term failed_part;  ///< Of a false context: the furthest of its conjuncts that had no solution.
};

/// Tries plans on one event after another, and remembers why it passed each over.
///
/// It takes its notes as it goes. Proving a context again to explain it would change the run,
/// because a context may draw a random number or print.
class PlanChoice {
 public:
  /// Forgets the last event.
  /// @param with_values Whether a failed part shows its variables' values, which takes time.
  void Reset(bool with_values) {
    rejections_.clear();
    chosen_ = nullptr;
    with_values_ = with_values;
  }

  /// Whether `plan` is relevant to `literal` and applicable. If so, its slots are left bound.
  [[nodiscard]] bool Applies(Solver& solver, const Plan& plan, Base base, const Term& literal);

  /// What became of each of `candidates`, which were tried in their order.
  [[nodiscard]] std::vector<Attempt> Explain(std::span<const PlanLibrary::Entry> candidates) const;

 private:
  struct Rejection {
    const Plan* plan;
    int conjunct = -1;
    Term failed_part;
  };

  bool Prove(Solver& solver, const Term& conjuncts, Base base, int index, Rejection& furthest);

  std::vector<Rejection> rejections_;
  const Plan* chosen_ = nullptr;
  bool with_values_ = false;
};

}  // namespace tandem
