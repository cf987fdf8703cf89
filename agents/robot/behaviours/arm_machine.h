#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "agents/robot/behaviours/errand.h"
#include "agents/robot/behaviours/manipulator.h"
#include "agents/robot/behaviours/scout.h"
#include "agents/robot/behaviours/surroundings.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/setup.h"
#include "agents/runtime/state_machine.h"

namespace tandem::robot {

/// The reactive half of an arm's agent, which goes round three states. Perception finds pieces in a
/// frame, Communication writes them as beliefs, and Action carries out what the plans have decided.
/// It decides nothing itself, and it is the agent's only way to the arm and the cameras.
///
/// Its beliefs are `object(Shape)[at(Place)]`, `piece(Place, Shape, Colour)`, `holding(Shape)`,
/// `holding(Shape, Colour)`, `cluttered(Place)`, `maybe_toppled(Place)` and `on_the_way(Zone)`,
/// with `source(percept)`.
class ArmMachine final : public StateMachine {
 public:
  /// How often it looks at the places that it watches, while it has nothing to do.
  static constexpr Duration kWatchPeriod = std::chrono::milliseconds(500);

  /// `setup` has an arm. `publisher` must outlive it.
  ArmMachine(Agent& agent, std::shared_ptr<CallClient> calls, const AgentSetup& setup,
             Publisher& publisher);

  /// Queues an errand of the arm or its cameras, and ends once the beliefs show its result.
  /// Cancelling the task withdraws it, and brakes the arm if it has begun.
  Task<Outcome> Submit(Request request);

  [[nodiscard]] Manipulator& manipulator() { return manipulator_; }
  [[nodiscard]] const std::map<std::string, Sighting>& sightings() const {
    return surroundings_.sightings();
  }

  /// Tells it that someone else has changed a place, so that it looks again.
  void Forget(const Place& place) {
    eyes_.Blink();
    surroundings_.Forget(place);
  }

 private:
  struct Job : Request {
    const Place* place = nullptr;  // The target's, if it has one.
    bool made_room = false;        // Whether the arm has parked to let the camera see.
    std::optional<Outcome> outcome;
    bool reported = false;
  };

  Task<std::string_view> Perceive();
  Task<std::string_view> Communicate();
  Task<std::string_view> Act();
  void OnPause() override;

  Task<bool> LookAt(const Place& place);
  Task<Outcome> Move(const Job& job);
  Task<Outcome> TakeHold();
  Task<Outcome> GoElsewhere(const Job& job);
  Task<std::optional<Outcome>> CarryOut(Job& job);
  Task<Outcome> PickUp(const Job& job, Sighting sighting);
  Task<Outcome> Drop(const Job& job, Sighting sighting);
  void Withdraw(const std::shared_ptr<Job>& job);

  [[nodiscard]] std::optional<Job> Interpret(Request request) const;
  [[nodiscard]] const Camera& CameraOf(const Place& place) const;
  [[nodiscard]] bool HasJustSeen(const Place& place) const;
  [[nodiscard]] bool IsWatching() const { return !watches_.empty() && !manipulator_.held(); }
  [[nodiscard]] std::vector<Term> Percepts() const;

  std::shared_ptr<CallClient> calls_;
  Cell cell_;
  std::vector<std::string> watches_;
  const Place elsewhere_{.name = kElsewhere};
  Recogniser recogniser_;
  Eyes eyes_;
  Manipulator manipulator_;
  Surroundings surroundings_;
  Scout scout_;
  bool connected_ = false;
  std::deque<std::shared_ptr<Job>> queue_;
  std::shared_ptr<Job> job_;  // The one in hand.
  std::vector<Term> percepts_;
};

}  // namespace tandem::robot
