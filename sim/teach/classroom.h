#pragma once

#include <optional>
#include <string>

#include "agents/platform/observer_link.h"
#include "vision/detect/picture.h"
#include "vision/polygon.h"

namespace tandem::teach {

/// A running cell, to take pictures from and to give lessons to.
/// Each of its members throws std::runtime_error if there is no such run, or if it ends.
class Classroom {
 public:
  explicit Classroom(std::optional<int> pid) : link_(pid) {}

  /// The last frame that an agent took with the camera of `place`, if any has yet.
  [[nodiscard]] std::optional<vision::Picture> LookAt(const std::string& place);
  /// Returns once the agents know the shape.
  void Teach(const std::string& name, const vision::Polygon& outline);

 private:
  ObserverLink link_;
};

}  // namespace tandem::teach
