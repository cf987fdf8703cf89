#include "scenarios/soccer/body/sight.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scenarios/soccer/field.h"

namespace soccer {
namespace {

using tandem::Literal;
using tandem::Term;

// B is the player's frame, and W the pitch's.
struct Fix {
  Point p_WL;
  Point p_BL;
};

double Tenths(double value) { return std::round(10 * value) / 10 + 0.0; }

// The turn and shift that best lay what it sees on the map. No term if they are in doubt.
Term Locate(const std::vector<Fix>& fixes, bool is_left) {
  if (fixes.size() < 2) return {};
  Fix mean;
  for (const auto& [p_WL, p_BL] : fixes) mean = {mean.p_WL + p_WL, mean.p_BL + p_BL};
  mean = {mean.p_WL / static_cast<double>(fixes.size()),
          mean.p_BL / static_cast<double>(fixes.size())};
  Point R_WB;
  for (const auto& [p_WL, p_BL] : fixes) R_WB += (p_WL - mean.p_WL) * std::conj(p_BL - mean.p_BL);
  if (!std::isnormal(std::abs(R_WB))) return {};
  R_WB /= std::abs(R_WB);
  const double mirror = is_left ? 1 : -1;
  const Point p_WB = mirror * (mean.p_WL - R_WB * mean.p_BL);
  return Literal("position", Tenths(p_WB.real()), Tenths(p_WB.imag()),
                 std::round(std::arg(mirror * R_WB) / kDegree) + 0.0);
}

Term PlayerPercept(const Expression& name, double distance, double direction,
                   const Viewpoint& viewpoint) {
  const double number = name[2].number().value_or(0);
  if (name.items.size() < 2) return Literal("someone", distance, direction);
  return Literal(name[1].word == viewpoint.team ? "mate" : "opponent", number, distance, direction);
}

}  // namespace

std::vector<Term> PerceptsOf(const Expression& see, const Viewpoint& viewpoint) {
  std::vector<Term> percepts;
  std::vector<Fix> fixes;
  for (const Expression& thing : see.items) {
    if (!thing[1].number() || !thing[2].number()) continue;
    const double distance = *thing[1].number();
    const double direction = *thing[2].number();
    const Expression& name = thing[0];
    const std::string_view kind = name[0].word;
    if (kind == "b" || kind == "B") percepts.push_back(Literal("ball", distance, direction));
    if (kind == "p" || kind == "P")
      percepts.push_back(PlayerPercept(name, distance, direction, viewpoint));
    if (kind == "g") {
      const bool is_ours = (name[1].word == "l") == viewpoint.is_left;
      percepts.push_back(Literal("goal", is_ours ? "ours" : "theirs", distance, direction));
    }
    if (viewpoint.names_landmarks && (kind == "f" || kind == "l")) {
      percepts.push_back(
          Literal(kind == "f" ? "flag" : "line", Term::String(name.word), distance, direction));
    }
    if (const auto landmark = Landmarks().find(std::string(name.word));
        landmark != Landmarks().end()) {
      fixes.push_back({landmark->second, distance * std::polar(1.0, direction * kDegree)});
    }
  }
  if (Term position = Locate(fixes, viewpoint.is_left)) percepts.push_back(std::move(position));
  return percepts;
}

}  // namespace soccer
