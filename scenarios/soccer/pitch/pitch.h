#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "scenarios/soccer/datagram.h"
#include "scenarios/soccer/pitch/referee.h"

namespace soccer {

/// A small server of RoboCup's 2D league, which moves only when it is told to. A seed and the same
/// commands give the same match.
class Pitch {
 public:
  explicit Pitch(std::uint64_t seed) : random_(seed, "pitch") {}
  Pitch(const Pitch&) = delete;
  Pitch& operator=(const Pitch&) = delete;

  /// For one player. It must not outlive the pitch.
  [[nodiscard]] std::unique_ptr<Link> Connect();
  /// Plays one cycle on the commands that have come.
  void Step();
  /// Sends each player what it senses, and asks it to think.
  void Report();

  // For a trainer, and for drawing.
  [[nodiscard]] Mover& ball() { return ball_; }
  /// In the order that they connected.
  [[nodiscard]] std::list<Player>& players() { return players_; }
  [[nodiscard]] Referee& referee() { return referee_; }
  void Reseed(tandem::Random random) { random_ = random; }

 private:
  class Line;

  void Obey(Player& player, const Expression& command);
  void Admit(Player& player, std::string_view team);
  // Says whether it ran.
  bool UseLegs(Player& player, std::string_view verb, double first, double second);
  void Relay(const Player& speaker, std::string_view text);

  tandem::Random random_;
  Mover ball_{Mover::kBall};
  std::list<Player> players_;
  std::vector<std::string> teams_;
  Referee referee_{ball_, players_};
  int steps_ = 0;
};

}  // namespace soccer
