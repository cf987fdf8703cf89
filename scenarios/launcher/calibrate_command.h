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

}  // namespace tandem::launcher
