#pragma once

#include <cstdint>
#include <vector>

#include "agents/bdi/plan.h"

namespace tandem::agentspeak {

/// One formula of a plan's body: what an intention does in one cycle.
struct BodyStep {
  enum class Kind : std::uint8_t {
    kAchieve,       ///< `!goal`
    kAchieveApart,  ///< `!!goal`
    kTest,          ///< `?formula`
    kAdd,           ///< `+belief`
    kAddLast,       ///< `+>belief`
    kAddApart,      ///< `++belief`
    kRemove,        ///< `-belief`
    kRemoveApart,   ///< `--belief`
    kReplace,       ///< `-+belief`
    kAct,           ///< `.action`
    kRequire,       ///< `X > 1`
    kIf,
    kWhile,
    kWhileAgain,  ///< Closes the loop's block.
    kFor,
    kForAgain,
    kJump,  ///< Never run: compiling points every step past it.
  };

  Kind kind;
  Term formula;
  SourcePosition position;
  std::uint32_t next = 0;
  std::uint32_t otherwise = 0;  ///< Where to go when the condition of a block does not hold.
};

/// An AgentSpeak body, flattened into steps that name their successors.
class Body final : public PlanBody {
 public:
  /// A successor of `steps.size()` ends the plan. There is at least one step.
  explicit Body(std::vector<BodyStep> steps);

  Outcome Step(Reasoner& reasoner, Intention& intention) const override;
  [[nodiscard]] Site Describe(std::uint32_t step) const override;
  [[nodiscard]] std::uint32_t size() const override { return steps_.size(); }

 private:
  std::vector<BodyStep> steps_;
};

}  // namespace tandem::agentspeak
