#include "scenarios/soccer/pitch/physics.h"

#include <algorithm>
#include <cmath>

namespace soccer {
namespace {

using std::numbers::pi;

constexpr double kReach = 0.7;  // Between the surfaces of a player and a ball that it can kick.

Point Capped(Point vector, double most) {
  const double length = std::abs(vector);
  return length > most ? vector * (most / length) : vector;
}

Point Noise(double most, tandem::Random& random) {
  const double length = random.Uniform(0, most);
  return std::polar(length, random.Uniform(-pi, pi));
}

double Moment(double degrees) { return std::clamp(degrees, -180.0, 180.0) * kDegree; }

}  // namespace

void Mover::Step(tandem::Random& random) {
  velocity = Capped(velocity + Capped(acceleration, kind.top_acceleration), kind.top_speed);
  velocity += Noise(kind.noise * std::abs(velocity), random);
  position += velocity;
  velocity *= kind.decay;
  acceleration = {};
}

void Athlete::Dash(double power, double degrees) {
  constexpr double kRate = 0.006;
  constexpr double kSideways = 0.4;
  constexpr double kBackward = 0.7;
  power = std::clamp(power, 0.0, std::min(100.0, stamina));
  stamina -= power;
  const double quarters = std::abs(Moment(degrees)) / (pi / 2);
  const double share = quarters < 1 ? std::lerp(1, kSideways, quarters)
                                    : std::lerp(kSideways, kBackward, quarters - 1);
  acceleration += std::polar(power * kRate * effort * share, facing + Moment(degrees));
}

void Athlete::Turn(double degrees, tandem::Random& random) {
  constexpr double kInertia = 5;
  const double turned = Moment(degrees) * random.Uniform(1 - kind.noise, 1 + kind.noise);
  facing = std::remainder(facing + turned / (1 + kInertia * std::abs(velocity)), 2 * pi);
}

bool Athlete::Kick(Mover& ball, double power, double degrees, tandem::Random& random) const {
  constexpr double kRate = 0.027;
  constexpr double kNoise = 0.1;
  const double gap = std::abs(ball.position - position) - kind.radius - ball.kind.radius;
  if (gap > kReach) return false;
  power = std::clamp(power, 0.0, 100.0);
  const double awkwardness = 0.25 * (std::abs(BearingOf(ball.position)) / pi + gap / kReach);
  const double haste = 0.5 * std::abs(ball.velocity) / (ball.kind.top_speed * ball.kind.decay);
  ball.acceleration += std::polar(power * kRate * (1 - awkwardness), facing + Moment(degrees)) +
                       Noise(kNoise * power / 100 * (1 + awkwardness + haste), random);
  return true;
}

void Athlete::Recover() {
  if (stamina <= 0.3 * kFullStamina) {
    recovery = std::max(recovery - 0.002, 0.5);
    effort = std::max(effort - 0.005, 0.6);
  } else if (stamina >= 0.6 * kFullStamina) {
    effort = std::min(effort + 0.01, 1.0);
  }
  const double regained = std::min({45 * recovery, kFullStamina - stamina, reserve});
  stamina += regained;
  reserve -= regained;
}

void Collide(const std::vector<Mover*>& movers) {
  std::vector<bool> has_collided(movers.size());
  for (std::size_t i = 0; i < movers.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Mover& one = *movers[i];
      Mover& other = *movers[j];
      const Point apart = one.position - other.position;
      const double touching = one.kind.radius + other.kind.radius;
      if (std::norm(apart) >= touching * touching) continue;
      const Point push = std::polar((touching - std::abs(apart)) / 2, std::arg(apart));
      one.position += push;
      other.position -= push;
      has_collided[i] = has_collided[j] = true;
    }
  }
  for (std::size_t i = 0; i < movers.size(); ++i) {
    if (has_collided[i]) movers[i]->velocity *= -0.1;
  }
}

}  // namespace soccer
