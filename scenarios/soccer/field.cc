#include "scenarios/soccer/field.h"

#include <utility>

namespace soccer {
namespace {

using Side = std::pair<std::string, double>;

std::map<std::string, Point> Survey() {
  constexpr double kRing = 5;  // Outside the lines.
  const Side ends[] = {{"l", -1}, {"r", 1}};
  const Side edges[] = {{"t", -1}, {"b", 1}};
  std::map<std::string, Point> all = {{"f c", {}}};
  for (const auto& [edge, y] : edges) {
    all["f c " + edge] = {0, y * kHalfWidth};
    all["f " + edge + " 0"] = {0, y * (kHalfWidth + kRing)};
  }
  for (const auto& [end, x] : ends) {
    all["g " + end] = {x * kHalfLength, 0};
    all["f " + end + " 0"] = {x * (kHalfLength + kRing), 0};
    all["f p " + end + " c"] = {x * (kHalfLength - kAreaDepth), 0};
    for (const auto& [edge, y] : edges) {
      const std::string corner = end + ' ' + edge;
      all["f " + corner] = {x * kHalfLength, y * kHalfWidth};
      all["f g " + corner] = {x * kHalfLength, y * kHalfGoal};
      all["f p " + corner] = {x * (kHalfLength - kAreaDepth), y * kHalfArea};
      for (int along = 10; along <= 50; along += 10) {
        const std::string number = ' ' + std::to_string(along);
        all["f " + edge + ' ' + end + number] = {x * along, y * (kHalfWidth + kRing)};
        if (along <= 30) all["f " + corner + number] = {x * (kHalfLength + kRing), y * along};
      }
    }
  }
  return all;
}

}  // namespace

const std::map<std::string, Point>& Landmarks() {
  static const std::map<std::string, Point> kLandmarks = Survey();
  return kLandmarks;
}

}  // namespace soccer
