#pragma once

#include <array>

#include "scenarios/soccer/stadium.h"

namespace soccer {

/// Prints each goal, and the score at the end. That comes after `cycles(N)`, which is one half
/// unless it is given, or after `goals(N)` if that is not 0.
class Match final : public Stadium {
 private:
  void Start(std::span<const tandem::Term> settings) override;
  bool Conduct(const Body& witness) override;

  double last_cycle_ = 0;
  double most_goals_ = 0;
  std::array<int, 2> goals_{};
};

}  // namespace soccer
