#pragma once

#include <deque>

#include "agents/robot/devices/reach.h"
#include "sim/world.h"

// Why a piece that a fault has disturbed need not reach its bin.
namespace tandem::sim {

/// Whether it stands on neither of its two ends.
[[nodiscard]] bool IsToppled(const Piece& piece);

/// Whether `upper` lies on `lower`, or leans over it.
[[nodiscard]] bool Covers(const Piece& upper, const Piece& lower);

/// What the arms of a cell could find and pick up, wherever it lies.
class Retrievability {
 public:
  /// `cell` must outlive it.
  explicit Retrievability(const robot::Cell& cell) : cell_(cell) {}

  /// Whether a camera has it in view and an arm can bring its tool down on it, each with room for
  /// the error of a camera.
  [[nodiscard]] bool Allows(const Piece& piece);

 private:
  const robot::Cell& cell_;
  std::deque<robot::Reach> arms_;  // Made when they are first needed, which in most runs is never.
};

}  // namespace tandem::sim
