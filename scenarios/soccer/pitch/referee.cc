#include "scenarios/soccer/pitch/referee.h"

#include <algorithm>
#include <cmath>

namespace soccer {
namespace {

constexpr int kPauseAfterGoal = 50;  // Cycles.
constexpr int kLongestIdle = 100;

const char* SuffixOf(bool is_left) { return is_left ? "_l" : "_r"; }

}  // namespace

void Referee::Call(std::string mode) {
  mode_ = std::move(mode);
  for (Player& player : players_) {
    if (player.number > 0)
      player.outbox.push_back("(hear " + std::to_string(cycle_) + " referee " + mode_ + ')');
  }
}

void Referee::NoteKick(const Player& kicker) {
  if (restart_is_left_) PlayOn();
  last_kicker_ = kicker.is_left;
}

void Referee::PlayOn() {
  pause_ = 0;
  restart_is_left_.reset();
  last_kicker_.reset();
  Call("play_on");
}

void Referee::Judge() {
  if (is_lining_up()) {
    if (--pause_ == 0) KickOff();
    return;
  }
  ++cycle_;
  if (!restart_is_left_) return JudgeBall();
  ClearTheBall();
  if (++idle_ < kLongestIdle) return;
  Call("drop_ball");
  PlayOn();
}

void Referee::JudgeBall() {
  const auto [x, y] = std::pair(ball_.position.real(), ball_.position.imag());
  const bool to_left = !last_kicker_.value_or(false);
  if (std::abs(x) <= kHalfLength + ball_.kind.radius) {
    if (std::abs(y) > kHalfWidth + ball_.kind.radius)
      Award("kick_in", to_left, {x, std::copysign(kHalfWidth, y)});
    return;
  }
  const bool left_attacks = x > 0;
  const Point course = ball_.velocity;
  const double y_at_line =
      y - (course.real() != 0 ? (x - std::copysign(kHalfLength, x)) / course.real() * course.imag()
                              : 0);
  if (std::abs(y_at_line) < kHalfGoal) {
    pause_ = kPauseAfterGoal;
    left_kicks_off_ = !left_attacks;
    Call(std::string("goal") + SuffixOf(left_attacks) + '_' +
         std::to_string(++goals_[left_attacks ? 0 : 1]));
  } else if (to_left == left_attacks) {
    Award("corner_kick", to_left,
          {std::copysign(kHalfLength - 1, x), std::copysign(kHalfWidth - 1, y)});
  } else {
    Award("goal_kick", to_left, {std::copysign(kHalfLength - 5.5, x), std::copysign(9.16, y)});
  }
}

void Referee::Award(const std::string& restart, bool to_left, Point place) {
  ball_ = {Mover::kBall, place};
  restart_is_left_ = to_left;
  idle_ = 0;
  Call(restart + SuffixOf(to_left));
  ClearTheBall();
}

void Referee::KickOff() {
  for (Player& player : players_) {
    if (player.position.real() * player.forward() > 0)
      player.position.real(-player.position.real());
  }
  Award("kick_off", left_kicks_off_, {});
}

void Referee::ClearTheBall() {
  for (Player& player : players_) {
    const Point away = player.position - ball_.position;
    if (player.is_left == restart_is_left_ || std::abs(away) >= kCircleRadius) continue;
    player.position = ball_.position + std::polar(kCircleRadius, std::arg(away));
  }
}

}  // namespace soccer
