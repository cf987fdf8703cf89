#pragma once

namespace tandem::arms {

/// What an arm carries, along the z axis of its flange. T is the frame of its tip, with the
/// flange's axes: the centre of a cup's lip, the point between a Hand's fingertips, or the bare
/// flange. Units are SI.
struct Tool {
  /// Recordings keep these as numbers, so a new one goes last.
  enum class Kind { kSuction, kHand, kNone };

  /// A tool of that kind with its usual figures. The Hand's shape is in arms/hand.h.
  [[nodiscard]] static constexpr Tool Of(Kind kind) {
    switch (kind) {
      case Kind::kHand:
        return {
            .kind = kind, .length = 0.1122, .mass = 0.73, .compliance = 0.0015, .max_force = 30};
      case Kind::kNone:
        return {.kind = kind, .length = 0, .mass = 0, .compliance = 0, .max_force = 0};
      default: return {};
    }
  }

  Kind kind = Kind::kSuction;
  double length = 0.12;        ///< From the flange to the tip.
  double radius = 0.009;       ///< Of a cup.
  double stem_radius = 0.008;  ///< Of the tube between the flange and a cup.
  double mass = 0.1;
  double compliance = 0.005;  ///< How far the tip gives when it is pressed.
  double max_force = 20;      ///< The hardest pull that a cup withstands, or a Hand's squeeze.
};

}  // namespace tandem::arms
