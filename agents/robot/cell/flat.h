#pragma once

#include "agents/robot/cell/outline.h"

// Points to and from the lists of numbers that the schemas hold them in.
namespace tandem::robot {

template <class Numbers>
void Flatten(const Outline& outline, Numbers& numbers) {
  for (const Eigen::Vector2d& corner : outline) numbers.Add(corner.begin(), corner.end());
}

template <class Numbers>
[[nodiscard]] Outline OutlineFrom(const Numbers& numbers) {
  Outline outline;
  for (int i = 0; i + 1 < numbers.size(); i += 2) outline.emplace_back(numbers[i], numbers[i + 1]);
  return outline;
}

/// The origin, unless there are three.
template <class Numbers>
[[nodiscard]] Eigen::Vector3d PointFrom(const Numbers& numbers) {
  if (numbers.size() != 3) return Eigen::Vector3d::Zero();
  return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace tandem::robot
