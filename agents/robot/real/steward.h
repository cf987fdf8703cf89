#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "agents/platform/hub_link.h"
#include "agents/robot/devices/executor.h"
#include "agents/robot/devices/interlock.h"
#include "agents/robot/devices/tally.h"

namespace tandem::robot {

/// Stands in the simulation's place in a cell of real devices: it serves the arms, and tells the
/// hub and observers how things stand. Its clock goes wherever the hub's pace takes it.
///
/// It says that it has finished when the setup's pieces are in bins and the arms are still.
class Steward final : public Participant, private Probe {
 public:
  /// `drivers` are those of the cell's arms. `outbox` must outlive it.
  Steward(Outbox& outbox, WorldSetup setup, std::vector<std::unique_ptr<arms::ArmDriver>> drivers);

  void TakeTurn(Time now, std::vector<Parcel> mail) override;
  void Advance(Time until) override;
  [[nodiscard]] wire::Yield Status() const override;
  [[nodiscard]] wire::Statement Close() override;
  [[nodiscard]] Probe* probe() override { return this; }
  [[nodiscard]] bool minds_silence() const override { return true; }
  void NoteSilence(Duration silence) override;
  void Heed(const observed::Order& order) override { interlock_.Heed(order); }

 private:
  struct Record {
    Duration in_motion{};
    double least_success_rate = 1;
  };

  void Obey(const observed::Order& order) override;
  void Flush() override;

  Outbox& outbox_;
  WorldSetup setup_;
  std::vector<std::unique_ptr<arms::ArmDriver>> drivers_;
  std::deque<ArmService> arms_;
  Interlock interlock_;
  Tally tally_;
  Executor executor_{setup_.will};
  std::vector<Record> records_;  // For each arm.
  Time now_{};
  Time last_motion_{};
  bool has_shown_plan_ = false;
};

}  // namespace tandem::robot
