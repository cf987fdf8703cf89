#pragma once

#include <deque>
#include <list>
#include <map>
#include <string>

#include "scenarios/soccer/pitch/physics.h"

namespace soccer {

/// A client of the built-in pitch.
struct Player : Athlete {
  /// 1 for the left side, which attacks toward greater x, and -1 for the right.
  [[nodiscard]] double forward() const { return is_left ? 1 : -1; }

  std::string team;
  bool is_left = true;
  int number = 0;      ///< 0 until it has joined.
  int view_width = 2;  ///< In sixths of a circle. It sees once in as many cycles.
  bool has_used_legs = false;
  std::map<std::string, int> counters;
  std::deque<std::string> outbox;
};

// What it senses, as version 18 of the protocol has it.
[[nodiscard]] std::string SenseBody(const Player& player, int cycle);
[[nodiscard]] std::string See(const Player& viewer, int cycle, const Mover& ball,
                              const std::list<Player>& players, tandem::Random& random);

}  // namespace soccer
