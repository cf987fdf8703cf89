#pragma once

#include <array>
#include <list>
#include <optional>
#include <string>

#include "scenarios/soccer/pitch/player.h"

namespace soccer {

/// Kick-offs, goals, and the restarts after the ball has gone out. It knows no offside or foul.
class Referee {
 public:
  /// Both must outlive it.
  Referee(Mover& ball, std::list<Player>& players) : ball_(ball), players_(players) {}

  [[nodiscard]] int cycle() const { return cycle_; }
  [[nodiscard]] const std::string& mode() const { return mode_; }
  /// While it is, the clock stands, players may `move`, and none can kick.
  [[nodiscard]] bool is_lining_up() const { return pause_ > 0; }
  /// Whether the left side did. Nothing if nobody has since the last restart.
  [[nodiscard]] std::optional<bool> last_kicker() const { return last_kicker_; }

  void NoteKick(const Player& kicker);
  /// After each cycle's motion.
  void Judge();
  /// With no restart, from where things are.
  void PlayOn();

 private:
  void Call(std::string mode);
  void Award(const std::string& restart, bool to_left, Point place);
  void JudgeBall();
  void KickOff();
  void ClearTheBall();

  Mover& ball_;
  std::list<Player>& players_;
  std::string mode_ = "before_kick_off";
  int pause_ = 5;  // Cycles.
  bool left_kicks_off_ = true;
  std::optional<bool> restart_is_left_;
  int idle_ = 0;
  std::optional<bool> last_kicker_;
  std::array<int, 2> goals_{};
  int cycle_ = 0;
};

}  // namespace soccer
