#pragma once

#include <stdexcept>
#include <string>

#include "arms/model.h"

namespace tandem::arms {

/// A description that cannot be used. `what()` is the cause alone, so that a caller who knows the
/// file's name can write `file:line:column: cause`.
class UrdfError : public std::runtime_error {
 public:
  UrdfError(int line, int column, const std::string& cause)
      : std::runtime_error(cause), line(line), column(column) {}

  int line;    ///< Counted from 1.
  int column;  ///< Counted from 1, in characters.
};

/// Reads a serial arm from the text of a URDF file, in UTF-8. Prints nothing.
///
/// Joints are revolute, continuous or fixed, and each `<limit>` also gives `acceleration` and
/// `jerk`. A link on a fixed joint becomes part of its parent. The last link's frame is the flange.
/// Collision shapes become capsules that enclose them. docs/arms.md has the details.
/// @throws UrdfError if the text is not such an arm.
[[nodiscard]] ArmModel ReadUrdf(const std::string& text);

}  // namespace tandem::arms
