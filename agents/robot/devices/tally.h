#pragma once

#include <deque>
#include <string>
#include <vector>

#include "agents/robot/cell/setup.h"
#include "agents/robot/devices/arm_service.h"

namespace tandem::robot {

/// Counts what becomes of real pieces, which no referee can see. A piece has the shape that a
/// camera gave it, and is in a bin if the tool still held it when it was released there.
class Tally {
 public:
  /// Listens to each of `arms` that handles real pieces, so it must outlive their use.
  Tally(const WorldSetup& setup, std::deque<ArmService>& arms);
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;

  [[nodiscard]] int sorted() const { return sorted_; }
  [[nodiscard]] int missorted() const { return missorted_; }
  /// How often a piece came off a tool. It may have been picked up again.
  [[nodiscard]] int dropped() const { return dropped_; }
  /// Whether `pieces` have reached bins. None never have.
  [[nodiscard]] bool HasReached(int pieces) const {
    return pieces > 0 && sorted_ + missorted_ >= pieces;
  }

  /// As a JSON object.
  [[nodiscard]] std::string Report() const;

 private:
  struct Delivery {
    std::string arm;
    std::string shape;
    std::string bin;
  };

  void Note(const std::string& arm, const Parting& parting);

  std::vector<Place> bins_;
  std::vector<Delivery> deliveries_;
  int sorted_ = 0;
  int missorted_ = 0;
  int dropped_ = 0;
};

}  // namespace tandem::robot
