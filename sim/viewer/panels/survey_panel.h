#pragma once

#include <memory>
#include <string>

#include "sim/viewer/panels/cell_panel.h"

namespace tandem::viewer {

/// All of the window, for a scenario that has not been started: its cell, and its mistakes.
class SurveyPanel {
 public:
  /// Whether the board is of such a scenario.
  [[nodiscard]] static bool Suits(const Board& board);

  explicit SurveyPanel(bool smooth) : smooth_(smooth) {}

  void Draw(Desk& desk);

 private:
  bool smooth_;
  std::string plan_;  // What `cell_` was made from.
  std::unique_ptr<CellPanel> cell_;
};

}  // namespace tandem::viewer
