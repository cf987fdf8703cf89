#pragma once

namespace tandem::arms {

/// A suction cup on a stem, along the z axis of the flange. T is the frame of its tip: the centre
/// of the lip, with the flange's axes. Units are SI.
struct Tool {
  enum class Kind { kSuction, kHand, kNone };

  Kind kind = Kind::kSuction;
  double length = 0.12;        ///< From the flange to the tip.
  double radius = 0.009;       ///< Of the cup.
  double stem_radius = 0.008;  ///< Of the tube between the flange and the cup.
  double mass = 0.1;
  double compliance = 0.005;  ///< How far the lip gives when it is pressed.
  double max_force = 20;      ///< The hardest pull that the suction withstands.
};

}  // namespace tandem::arms
