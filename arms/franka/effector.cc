#include "arms/franka/effector.h"

#include <algorithm>
#include <utility>

#include "arms/hand.h"

namespace tandem::arms::franka {
namespace {

/// A tool's states can lag behind its replies, so this gives it a few in which to agree.
Effector::Reading ReadUntil(Effector& tool, bool holding) {
  constexpr int kMostStates = 3;
  Effector::Reading reading = tool.Read();
  for (int i = 1; i < kMostStates && reading.holding != holding; ++i) reading = tool.Read();
  return reading;
}

class Cup final : public Effector {
 public:
  Cup(std::unique_ptr<Pump> pump, const Settings& settings)
      : pump_(std::move(pump)),
        vacuum_(settings.vacuum),
        timeout_(std::chrono::round<std::chrono::milliseconds>(
            std::chrono::duration<double>(settings.seal_time))) {}

  Reading Read() override {
    const Pump::State state = pump_->Read();
    if (state.broken) throw Error(Error::Kind::kRefused, "its status is red");
    // Left running after losing its piece, it would pick up the next thing that it met.
    if (std::exchange(holding_, state.part_present) && !holding_) pump_->Stop();
    return {.holding = holding_};
  }

  Reading Grip() override {
    if (holding_) return Read();
    if (pump_->Suck(vacuum_, timeout_) && ReadUntil(*this, true).holding) return {.holding = true};
    pump_->Stop();
    return {};
  }

  Reading Release() override {
    pump_->DropOff(timeout_);
    return ReadUntil(*this, false);
  }

 private:
  std::unique_ptr<Pump> pump_;
  double vacuum_;
  std::chrono::milliseconds timeout_;
  bool holding_ = false;
};

class Fingers final : public Effector {
 public:
  Fingers(std::unique_ptr<Hand> hand, const Settings& settings)
      : hand_(std::move(hand)), force_(settings.grip_force), opening_(settings.opening) {}

  Reading Read() override {
    const Hand::State state = hand_->Read();
    // Homing it here would move the fingers unasked, and drop what they hold.
    if (state.max_width <= 0) throw Error(Error::Kind::kRefused, "it has not been homed");
    opening_ = std::min(opening_, state.max_width);
    // Fingers that press on each other count as grasping too.
    const bool holding = state.grasping && state.width > kSlack;
    return {.holding = holding, .in_the_way = !holding && state.width < opening_ - kSlack};
  }

  Reading Grip() override {
    hand_->Grasp(hand::kSpeed, force_);
    const Reading reading = ReadUntil(*this, true);
    return reading.holding ? reading : Release();
  }

  Reading Release() override {
    hand_->Move(opening_, hand::kSpeed);
    return ReadUntil(*this, false);
  }

 private:
  static constexpr double kSlack = 0.002;  // In the width that it reports.

  std::unique_ptr<Hand> hand_;
  double force_;
  double opening_;
};

}  // namespace

std::unique_ptr<Effector> ConnectEffector(Library& library, const Settings& settings) {
  if (settings.tool == Tool::Kind::kHand) {
    return std::make_unique<Fingers>(library.ConnectHand(settings), settings);
  }
  return std::make_unique<Cup>(library.ConnectPump(settings), settings);
}

}  // namespace tandem::arms::franka
