#pragma once

#include <array>
#include <optional>

#include "scenarios/soccer/stadium.h"

namespace soccer {

/// Episodes on the built-in pitch, in which the first team attacks from seeded places until it
/// scores or loses the ball. There are `training(N)` of them, and then `trials(N)` on other seeds,
/// each played once as the agents have learned and once as their plans are written.
///
/// Agents perceive `phase(explore)`, `phase(learned)` or `phase(written)`, and after each episode
/// `reward(Episode, R)`, where `R` is 1 for a goal and 0 for anything else.
class Drill final : public Stadium {
 private:
  void Start(std::span<const tandem::Term> settings) override;
  void Arrange(Pitch& pitch) override;
  bool Conduct(const Body& witness) override;

  [[nodiscard]] int PhaseOf(int episode) const;
  void SetUp(Pitch& pitch);

  int training_ = 0;
  int trials_ = 0;
  int episode_ = -1;
  int began_ = 0;               // The cycle.
  std::array<int, 3> goals_{};  // In each phase.
};

}  // namespace soccer
