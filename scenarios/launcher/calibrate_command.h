#pragma once

#include <string>
#include <vector>

#include "scenarios/launcher/chore.h"

namespace tandem::launcher {

/// It has a target, images or a drawing.
struct CalibrateRequest : ChoreRequest {
  std::string camera;  ///< May be empty if the cell has only one.
  std::string lens;    ///< A calibration whose lens is kept, or empty.
  std::string output;
  std::vector<std::string> images;
  std::string drawing;  ///< Where to write the board for printing.
};

/// `tandem calibrate`. It gives the exit status, and throws for bad input.
int Calibrate(CalibrateRequest request, const Installation& installation);

/// Gives a simulated cell its calibration board: on the first place of the arm that a camera rides
/// on, if any does, and otherwise on each arm's tool.
void PutOutBoard(robot::Cell& cell);

}  // namespace tandem::launcher
