#include <array>
#include <charconv>
#include <cmath>

#include "scenarios/soccer/pitch/player.h"

namespace soccer {
namespace {

constexpr double kFelt = 3;  // Within this, things are sensed even outside the view.

// With a space before it.
std::string Spoken(double value, double step) {
  std::array<char, 32> text{' '};
  const double rounded = std::round(value / step) * step + 0.0;
  return {text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), rounded,
                                     std::chars_format::general, 6)
                           .ptr};
}

// Its error grows with it.
double Blurred(double distance, double step) {
  return std::exp(std::round(std::log(distance + 1e-10) / step) * step);
}

class Vision {
 public:
  Vision(const Player& viewer, int cycle)
      : viewer_(viewer), text_("(see " + std::to_string(cycle)) {}

  // `faint` is what it is called when it is only felt.
  void Add(std::string_view name, std::string_view faint, Point place, double blur) {
    const Point p_BT = (place - viewer_.position) * R_BW_;
    const double distance = std::sqrt(std::norm(p_BT));
    const bool is_in_view = p_BT.real() > distance * least_cosine_;
    if (!is_in_view && distance > kFelt) return;
    Write(is_in_view ? name : faint, Blurred(distance, blur), std::arg(p_BT));
  }

  // Those that the middle of its view crosses, each with the angle that it is seen at.
  void AddLines() {
    const std::array<std::pair<const char*, Point>, 4> lines = {{{"l r", {kHalfLength, 0}},
                                                                 {"l l", {-kHalfLength, 0}},
                                                                 {"l b", {0, kHalfWidth}},
                                                                 {"l t", {0, -kHalfWidth}}}};
    for (const auto& [name, middle] : lines) {
      const Point outward = middle / std::abs(middle);
      const Point from = (viewer_.position - middle) / outward;
      const Point sight = std::conj(R_BW_) / outward;
      const double distance = -from.real() / sight.real();
      const double half_span = middle.real() == 0 ? kHalfLength : kHalfWidth;
      if (!(distance > 0) || std::abs(from.imag() + distance * sight.imag()) > half_span) continue;
      Write(name, Blurred(distance, 0.01),
            std::remainder(std::numbers::pi / 2 - std::arg(sight), std::numbers::pi));
    }
  }

  [[nodiscard]] std::string Finish() && { return std::move(text_) + ')'; }

 private:
  void Write(std::string_view name, double distance, double bearing) {
    text_.append(" ((")
        .append(name)
        .append(")")
        .append(Spoken(distance, 0.1))
        .append(Spoken(bearing / kDegree, 1)) += ')';
  }

  const Player& viewer_;
  Point R_BW_ = std::polar(1.0, -viewer_.facing);
  double least_cosine_ = std::cos(30 * kDegree * viewer_.view_width);
  std::string text_;
};

// The number fades from 20 m to 40 m, and the team from there to 60 m.
std::string NameOf(const Player& other, double distance, tandem::Random& random) {
  if (distance > random.Uniform(40, 60)) return "p";
  const std::string name = "p \"" + other.team + '"';
  return distance > random.Uniform(20, 40) ? name : name + ' ' + std::to_string(other.number);
}

}  // namespace

std::string SenseBody(const Player& player, int cycle) {
  constexpr std::array kWidths = {"narrow", "normal", "wide"};
  std::string text = "(sense_body " + std::to_string(cycle) + " (view_mode high " +
                     kWidths[player.view_width - 1] + ") (stamina" + Spoken(player.stamina, 0.01) +
                     Spoken(player.effort, 0.001) + Spoken(player.reserve, 1) + ") (speed" +
                     Spoken(std::abs(player.velocity), 0.01) +
                     Spoken(player.BearingOf(player.position + player.velocity) / kDegree, 1) +
                     ") (head_angle 0)";
  for (const auto& [counter, count] : player.counters)
    text += " (" + counter + ' ' + std::to_string(count) + ')';
  return text + ')';
}

std::string See(const Player& viewer, int cycle, const Mover& ball,
                const std::list<Player>& players, tandem::Random& random) {
  Vision vision(viewer, cycle);
  for (const auto& [name, place] : Landmarks())
    vision.Add(name, name[0] == 'g' ? "G" : "F", place, 0.01);
  vision.Add("b", "B", ball.position, 0.1);
  for (const Player& other : players) {
    if (&other == &viewer || other.number == 0) continue;
    vision.Add(NameOf(other, std::abs(other.position - viewer.position), random), "P",
               other.position, 0.1);
  }
  vision.AddLines();
  return std::move(vision).Finish();
}

}  // namespace soccer
