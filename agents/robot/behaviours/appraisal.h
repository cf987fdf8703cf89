#pragma once

#include "agents/runtime/random.h"
#include "vision/detector.h"

// What an agent makes of the detector's findings, given how large its cell's pieces can be.
namespace tandem::robot {

/// What shows of a piece from under another cannot be picked up, and its shape cannot be told.
void RejectCovered(vision::Findings& findings);

/// Makes `piece` an `unclear` one if it has no sure outline and stands against something, or is too
/// large for a `spot`, as two of one height are. Its position is then one where a cup might seal.
void DoubtIfCrowded(vision::Detection& piece, const vision::Frame& frame, double surface_z,
                    double spot, Random& random);

/// Whether it is an oblong as tall as one of its sides is long, as a toppled block is.
[[nodiscard]] bool MayBeToppled(const vision::Detection& piece, const vision::CameraModel& camera,
                                double surface_z);

/// Whether depth shows anything as low as a pile of pieces standing in `area`.
[[nodiscard]] bool IsOccupied(const vision::Frame& frame, const Eigen::AlignedBox2d& area,
                              double surface_z);

/// Two of the tallest pieces, one on the other.
inline constexpr double kTallestPile = 0.105;

}  // namespace tandem::robot
