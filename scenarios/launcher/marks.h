#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "agents/robot/cell/cell.h"

namespace tandem::launcher {

/// The points in the world to which an operator has guided a tool, by the name of what they mark:
/// a place's centre, two opposite corners of a bin, or three or more points on a table.
class Marks {
 public:
  static constexpr int kFormat = 1;

  /// Those in `marks.yaml` beside a scenario's file, if there is one.
  /// @throws InputError if it is malformed, or marks something that `cell` does not have.
  Marks(const std::filesystem::path& scenario, const robot::Cell& cell);

  [[nodiscard]] static std::filesystem::path FileBeside(const std::filesystem::path& scenario) {
    return scenario.parent_path() / "marks.yaml";
  }
  /// The names that can be marked.
  [[nodiscard]] static std::vector<std::string> NamesIn(const robot::Cell& cell);

  /// Stores a point, and says what has come of it. One that is near an earlier one replaces it.
  /// @throws std::system_error if the file cannot be written, and then it is as it was.
  std::string Add(const std::string& name, const Eigen::Vector3d& p_WM, const robot::Cell& cell);

  /// Moves tables, places and bins to where they were marked.
  /// @throws InputError if that takes a place out of its camera's view.
  void Apply(robot::Cell& cell) const;

 private:
  void Save() const;

  std::filesystem::path file_;
  std::map<std::string, std::vector<Eigen::Vector3d>> points_;
};

}  // namespace tandem::launcher
