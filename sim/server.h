#pragma once

#include <deque>
#include <optional>

#include "agents/platform/hub_link.h"
#include "agents/robot/cell/setup.h"
#include "agents/robot/devices/arm_service.h"
#include "agents/robot/devices/executor.h"
#include "agents/robot/devices/interlock.h"
#include "agents/robot/devices/tally.h"
#include "sim/driven_world.h"
#include "sim/goal.h"
#include "sim/mischief.h"
#include "sim/person_service.h"
#include "sim/referee.h"
#include "sim/scene_probe.h"
#include "sim/simulated_camera.h"
#include "sim/trace.h"

namespace tandem::sim {

/// The simulation as the hub sees it: the keeper of time, and the server of a cell's devices.
///
/// It says that it has finished when the arms are still and the goal is met or every piece has
/// been dealt with, or when its patience has run out. It says that it has stalled while there is
/// work left and no piece has moved for the scenario's `stall_warning`.
class Server final : public Participant {
 public:
  /// `outbox` must outlive it.
  Server(Outbox& outbox, const robot::WorldSetup& setup, std::uint64_t seed);

  void TakeTurn(Time now, std::vector<Parcel> mail) override;
  void Advance(Time until) override;
  [[nodiscard]] wire::Yield Status() const override;
  [[nodiscard]] wire::Statement Close() override;
  [[nodiscard]] Probe* probe() override { return &probe_; }
  [[nodiscard]] bool minds_silence() const override { return true; }
  void NoteSilence(Duration silence) override;
  void Heed(const observed::Order& order) override;

 private:
  void Attend(const wire::Envelope& call);
  void Clear(const robot::Place& place);
  [[nodiscard]] bool IsFinished() const;
  [[nodiscard]] bool IsStalled() const;
  [[nodiscard]] Time NextWake() const;

  Outbox& outbox_;
  int pieces_;
  bool has_drives_;
  bool has_real_arm_;
  Duration patience_;
  Duration stall_warning_;
  Time now_{};  // It may be between two steps.
  DrivenWorld driven_;
  World& world_ = driven_.world();
  int supply_ = world_.pieces_fed() + world_.pieces_to_feed();  // Those that are simulated.
  Scenery scenery_;
  std::deque<robot::ArmService> arm_services_;
  robot::Interlock interlock_;
  robot::Tally tally_;
  std::deque<SimulatedCamera> cameras_;
  std::deque<CameraPost> camera_posts_;
  Referee referee_;
  std::optional<Goal> goal_;
  std::deque<PersonService> people_;
  Mischief mischief_{world_, referee_, camera_posts_, outbox_};
  SceneProbe probe_;
  std::optional<Trace> trace_;
  robot::Executor executor_;
};

}  // namespace tandem::sim
