#pragma once

#include <vector>

#include "vision/verdict.h"

namespace tandem::vision {

/// Settles what colour alone leaves open. Of the verdicts on one face only the surest is kept, and
/// a face that lies where another piece's side must appear is objected to.
[[nodiscard]] std::vector<Verdict> SettleRivals(std::vector<Verdict> verdicts,
                                                const CameraModel& camera, const Search& search);

}  // namespace tandem::vision
