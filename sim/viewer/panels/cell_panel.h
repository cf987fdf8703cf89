#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The cell in 3D, and the user's hand in it.
class CellPanel {
 public:
  /// Null if the run has no cell.
  static std::unique_ptr<CellPanel> For(const Board& board, bool smooth);
  virtual ~CellPanel() = default;

  [[nodiscard]] virtual const robot::Cell& cell() const = 0;
  [[nodiscard]] virtual std::map<std::string, std::string> arms_by_agent() const = 0;

  /// For a board with another cell on it. The eye stays where it is.
  virtual void Rebuild(const Board& board) = 0;
  virtual void Draw(Desk& desk) = 0;
};

}  // namespace tandem::viewer
