#pragma once

#include <cstdint>
#include <vector>

#include "agents/agentspeak/statement.h"
#include "agents/bdi/plan.h"

namespace tandem::agentspeak {

/// What an intention does in one cycle.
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
    kAct,           ///< `.action`, or an environment's
    kRequire,       ///< `X > 1`
    kRun,           ///< A variable, which stands for any of these or for a body.
    kIf,
    kWhile,
    kWhileAgain,  ///< Closes the loop's block.
    kFor,
    kForAgain,
    kFork,
    kJoin,  ///< Closes each branch.
    kJump,  ///< Never run: compiling points every step past it.
  };

  Kind kind;
  bool may_have_deadline = false;
  bool is_plain_goal = false;  ///< The commonest step, `!goal(X)`, with nothing else to see to.
  std::uint32_t next = 0;
  std::uint32_t otherwise = 0;  ///< Where to go when the condition of a block does not hold.
  Term formula;
  const Statement* origin = nullptr;
  std::vector<std::uint32_t> branches;  ///< Where each of a fork's starts.
};

/// An AgentSpeak body, flattened into steps that name their successors.
class Body final : public PlanBody {
 public:
  /// @param position Where the plan is, for a body that has no statements.
  Body(Block block, const SourcePosition& position);

  [[nodiscard]] const Block& block() const { return block_; }

  Outcome Step(Reasoner& reasoner, Intention& intention) const override;
  [[nodiscard]] Site Describe(std::uint32_t step) const override;
  [[nodiscard]] std::uint32_t size() const override { return steps_.size(); }
  [[nodiscard]] Term From(std::uint32_t step) const override;

 private:
  void Append(const Block& block);
  void AppendIf(const Statement& statement);
  void AppendLoop(const Statement& statement, BodyStep::Kind enter, BodyStep::Kind again);
  void AppendFork(const Statement& statement);
  std::uint32_t Emit(BodyStep::Kind kind, const Statement* origin);

  const Block block_;
  SourcePosition position_;
  std::vector<BodyStep> steps_;
};

/// Runs `body`, a pattern over the top frame's slots, as the present step of `intention`.
void RunInline(Intention& intention, const Term& body);

}  // namespace tandem::agentspeak
