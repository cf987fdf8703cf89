#pragma once

#include <optional>

#include "agents/robot/cell/cell.h"
#include "agents/runtime/random.h"
#include "agents/runtime/time.h"
#include "sim/piece.h"

namespace tandem::sim {

/// Decides when a place gets its next piece, and what that piece is like.
class Feeder {
 public:
  /// `place` has a feeder. The same seed and name always give the same pieces.
  Feeder(robot::Place place, std::vector<robot::OwnShape> shapes, std::uint64_t seed)
      : place_(std::move(place)),
        shapes_(std::move(shapes)),
        random_(seed, "feeder " + place_.name) {}

  /// The space that must be free of pieces and arms for a piece to appear.
  [[nodiscard]] Eigen::AlignedBox3d space() const;

  /// Call it at each step. Gives a piece once the space has been clear for the feeder's delay.
  [[nodiscard]] std::optional<PieceDescription> Update(Time now, bool clear);
  [[nodiscard]] bool counting_down() const { return due_ != kNever; }
  [[nodiscard]] const std::string& name() const { return place_.name; }

  /// A piece that it might present, drawn from `random`.
  [[nodiscard]] PieceDescription Invent(Random& random) const;
  /// For one that is loaded by hand: it has one more piece to present.
  void Load() { loaded_ = true; }
  [[nodiscard]] bool is_waiting_for_a_person() const { return place_.feeder->by_hand && !loaded_; }
  /// Its next piece is of a shape that no detector knows.
  void SlipInAnOddOne() { ++odd_ones_; }

 private:
  robot::Place place_;
  std::vector<robot::OwnShape> shapes_;
  Random random_;
  bool loaded_ = false;
  Time due_ = kNever;
  int odd_ones_ = 0;
};

}  // namespace tandem::sim
