#pragma once

#include <cstdint>
#include <list>
#include <optional>

#include "agents/environment/environment.h"

namespace tandem {

/// An environment that moves in steps, as a board game does. A step waits until every agent has
/// asked for an action, and then carries them out in the order of the agents' names.
class SteppedEnvironment : public Environment {
 public:
  /// What becomes of an action when its agent has already asked for one.
  enum class Surplus : std::uint8_t { kFails, kWaits, kIsIgnored };

  struct Rules {
    Duration step_time = std::chrono::milliseconds(100);  ///< Of the run's clock.
    Duration patience = kForever;  ///< How long a step waits for agents that have not asked.
    Surplus surplus = Surplus::kFails;
  };

  /// How many steps have been taken.
  [[nodiscard]] std::int64_t step() const { return step_; }

 protected:
  void set_rules(const Rules& rules) { rules_ = rules; }

  virtual Outcome Execute(const std::string& agent, const Term& action) = 0;
  /// The action is carried out in the last of these.
  virtual int StepsFor(const std::string& /*agent*/, const Term& /*action*/) { return 1; }
  /// The place to bring percepts up to date. Agents hear of their actions only afterwards.
  virtual void AfterStep() {}

 private:
  struct Request {
    Term action;
    int steps_left;
    std::optional<Outcome> outcome;
  };

  Task<Outcome> Act(std::string agent, Term action) final;
  Task<> Run() final;
  void TakeStep();

  Rules rules_;
  std::map<std::string, std::list<Request*>> requests_;  // No list is empty.
  std::int64_t step_ = 0;
};

}  // namespace tandem
