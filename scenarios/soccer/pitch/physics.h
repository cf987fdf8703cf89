#pragma once

#include <vector>

#include "agents/runtime/random.h"
#include "scenarios/soccer/field.h"

// How the ball and the players move, by rcssserver's formulas and defaults. Velocities are in
// metres a cycle, and angles in radians.
namespace soccer {

struct Mover {
  struct Kind {
    double radius;
    double decay;
    double top_speed;
    double top_acceleration;
    double noise;
  };
  static constexpr Kind kBall{0.085, 0.94, 3.0, 2.7, 0.05};
  static constexpr Kind kPlayer{0.3, 0.4, 1.05, 1.0, 0.1};

  void Step(tandem::Random& random);

  Kind kind;
  Point position;
  Point velocity;
  Point acceleration;  ///< For the next step.
};

struct Athlete : Mover {
  static constexpr double kFullStamina = 8000;

  Athlete() : Mover{kPlayer} {}

  /// Each takes its numbers as the protocol has them, and keeps them within their ranges.
  void Dash(double power, double degrees);
  void Turn(double degrees, tandem::Random& random);
  /// Says whether the ball was within reach.
  bool Kick(Mover& ball, double power, double degrees, tandem::Random& random) const;
  /// Once a cycle.
  void Recover();

  /// Of a point, from where it faces.
  [[nodiscard]] double BearingOf(Point point) const {
    return std::arg((point - position) * std::polar(1.0, -facing));
  }

  double facing = 0;
  double stamina = kFullStamina;
  double effort = 1;
  double recovery = 1;
  double reserve = 130'600;
};

/// Parts those that overlap. Each of them bounces back at a tenth of its speed.
void Collide(const std::vector<Mover*>& movers);

}  // namespace soccer
