#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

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

/// The cause that is given for a file with macros in it.
inline constexpr const char* kIsXacro = "this is a xacro file, and not yet URDF";

/// What a URDF file does not say, or says otherwise than is wanted.
struct UrdfOptions {
  /// Each of these that is not zero takes the place of the file's.
  struct Limits {
    double speed = 0;
    double acceleration = 0;
    double jerk = 0;
    double effort = 0;
  };

  /// The link whose z axis the tool lies along. What hangs from it is left out, and so is what
  /// moves by itself off the way to it. Without one, it is the last link.
  std::string flange;
  Limits limits;
  std::map<std::string, Limits> joint_limits;  ///< By name. They go before `limits`.
  /// Is given the `filename` of a mesh as it is written. Without it, meshes are refused.
  /// It may throw std::runtime_error with the cause.
  std::function<std::vector<MeshPart>(const std::string& filename)> read_mesh;
};

/// Reads a serial arm from the text of a URDF file, in UTF-8. Prints nothing.
///
/// A link on a fixed joint becomes part of its parent. Collision shapes become capsules that
/// enclose them. docs/arms.md has the details.
/// @throws UrdfError if the text is not such an arm.
[[nodiscard]] ArmModel ReadUrdf(const std::string& text, const UrdfOptions& options = {});

}  // namespace tandem::arms
