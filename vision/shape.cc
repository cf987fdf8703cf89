#include "vision/shape.h"

#include <cmath>
#include <numbers>

namespace tandem::vision {
namespace {

std::vector<Eigen::Vector2d> RegularPolygon(int corners) {
  std::vector<Eigen::Vector2d> outline;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    outline.emplace_back(std::cos(angle), std::sin(angle));
  }
  return outline;
}

std::vector<Eigen::Vector2d> Oblong(double length_over_width) {
  const double y = 1 / std::hypot(length_over_width, 1);
  const double x = length_over_width * y;
  return {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
}

}  // namespace

const std::vector<Shape>& BuiltInShapes() {
  static const std::vector<Shape> kShapes = {
      {"square", Oblong(1), 4},          {"rectangle", Oblong(2), 2},
      {"circle", RegularPolygon(32), 0}, {"triangle", RegularPolygon(3), 3},
      {"hexagon", RegularPolygon(6), 6},
  };
  return kShapes;
}

}  // namespace tandem::vision
