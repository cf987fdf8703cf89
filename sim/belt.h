#pragma once

#include <vector>

#include "agents/robot/cell/cell.h"

namespace tandem::sim {

/// Conveyors that run end to end, as one. It is a loop: a piece that comes to its end is carried
/// back to its start.
class Belt {
 public:
  /// Those that the conveyors among `tables` make up.
  [[nodiscard]] static std::vector<Belt> Among(const std::vector<robot::Table>& tables);

  /// As one conveyor.
  [[nodiscard]] const robot::Table& top() const { return top_; }
  [[nodiscard]] bool Carries(const Eigen::Vector3d& p_WP) const;
  [[nodiscard]] bool IsAtEnd(const Eigen::Vector3d& p_WP) const;
  /// From its end to its start.
  [[nodiscard]] Eigen::Vector3d WayBack() const;

 private:
  explicit Belt(robot::Table top) : top_(std::move(top)) {}

  bool Join(const robot::Table& other);
  [[nodiscard]] double HalfRun() const;

  robot::Table top_;
};

}  // namespace tandem::sim
