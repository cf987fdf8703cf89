#include "scenarios/soccer/match.h"

#include "agents/runtime/agent.h"

namespace soccer {

void Match::Start(std::span<const tandem::Term> settings) {
  constexpr double kHalf = 3000;
  Stadium::Start(settings);
  last_cycle_ = Setting("cycles", tandem::Term::Number(kHalf)).number();
  most_goals_ = Setting("goals", tandem::Term::Number(0)).number();
}

bool Match::Conduct(const Body& witness) {
  const std::string cycle = std::to_string(witness.cycle());
  const std::string score = DescribeScore(witness);
  set_caption(score + ". Cycle " + cycle + ", " + witness.mode() + '.');
  if (witness.goals() != goals_) {
    host().Print("Goal for " + TeamOn(witness.goals()[0] != goals_[0]) + " at cycle " + cycle +
                 ": " + score);
    goals_ = witness.goals();
  }
  const bool has_enough_goals = most_goals_ > 0 && goals_[0] + goals_[1] >= most_goals_;
  if (witness.cycle() < last_cycle_ && !has_enough_goals && witness.mode() != "time_over")
    return true;
  host().Print("After " + cycle + " cycles, with " + std::to_string(CyclesMissed()) +
               " missed: " + score);
  return false;
}

}  // namespace soccer
