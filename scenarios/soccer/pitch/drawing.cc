#include "scenarios/soccer/pitch/drawing.h"

namespace soccer {
namespace {

using tandem::Sketch;

// Colours that people with any common colour blindness can tell apart.
constexpr std::uint32_t kGrass = 0x24563A;
constexpr std::uint32_t kLeft = 0xF08A5D;
constexpr std::uint32_t kRight = 0x7DB3FF;

std::vector<Sketch::Point> Box(double x0, double x1, double half_width) {
  return {
      {x0, -half_width}, {x1, -half_width}, {x1, half_width}, {x0, half_width}, {x0, -half_width}};
}

}  // namespace

Sketch EmptyPitch() {
  constexpr double kMargin = 5;
  Sketch sketch{2 * (kHalfLength + kMargin), 2 * (kHalfWidth + kMargin), kGrass};
  for (const double end : {-1.0, 1.0}) {
    sketch.markings.push_back(Box(0, end * kHalfLength, kHalfWidth));
    sketch.markings.push_back(Box(end * (kHalfLength - kAreaDepth), end * kHalfLength, kHalfArea));
    sketch.markings.push_back(Box(end * kHalfLength, end * (kHalfLength + 2.4), kHalfGoal));
  }
  std::vector<Sketch::Point>& circle = sketch.markings.emplace_back();
  for (int degrees = 0; degrees <= 360; degrees += 10) {
    const Point point = std::polar(kCircleRadius, degrees * kDegree);
    circle.push_back({point.real(), point.imag()});
  }
  return sketch;
}

// A player is drawn as large as its reach for the ball.
void DrawPlay(Pitch& pitch, const std::vector<std::string>& agents, Sketch& sketch) {
  const Point ball = pitch.ball().position;
  sketch.figures = {{"the ball", {{ball.real(), ball.imag()}, 0.5}}};
  auto agent = agents.begin();
  for (const Player& player : pitch.players()) {
    const std::string& name = *agent++;
    if (player.number == 0) continue;
    sketch.figures[name] = {{player.position.real(), player.position.imag()},
                            1.085,
                            player.is_left ? kLeft : kRight,
                            player.facing,
                            std::to_string(player.number)};
  }
}

}  // namespace soccer
