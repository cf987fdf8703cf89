#pragma once

#include <span>
#include <vector>

#include "agents/bdi/plan_choice.h"
#include "agents/runtime/time.h"

namespace tandem {

/// A failure, with the circumstances that explain it.
struct Setback {
  Time time;
  Trigger goal;  ///< The innermost event that was being handled.
  Failure failure;
  std::vector<Attempt> attempts;  ///< If `goal` found no plan: how each one fared.
};

/// Watches a reasoner work, as a debugger does. With none, each of these costs one untaken branch.
/// While one runs, beliefs may be changed, goals posted and plans replaced.
class ReasonerObserver {
 public:
  /// @param adopter The intention whose top frame is the chosen plan, or null if none was chosen.
  virtual void OnEvent(const Trigger& event, std::span<const Attempt> attempts,
                       Intention* adopter) = 0;
  /// The step of the intention's top frame is about to run.
  virtual void BeforeStep(Intention& intention) = 0;
  virtual void AfterStep(Intention& intention) = 0;
  /// The intention still has the frames that it had when it failed.
  virtual void OnFailure(Intention& intention, const Setback& setback) = 0;

 protected:
  ~ReasonerObserver() = default;
};

}  // namespace tandem
