#pragma once

#include <functional>

#include "agents/runtime/behaviour.h"

// Behaviours made from one coroutine. Each keeps its body, so a lambda's captures last.
namespace tandem {

using BehaviourBody = std::function<Task<>(Behaviour& self)>;

/// Runs its body once.
class OneShot : public Behaviour {
 public:
  OneShot(Agent& agent, std::string name, BehaviourBody body)
      : Behaviour(agent, std::move(name)), body_(std::move(body)) {}

 protected:
  Task<> Run() override { return body_(*this); }

 private:
  BehaviourBody body_;
};

/// Runs its body again and again, with a turn for the others in between.
class Cyclic final : public OneShot {
 public:
  using OneShot::OneShot;

 private:
  Task<> Run() override;
};

/// Runs its body at once and then at each multiple of the period. Ticks that it misses are skipped.
class Periodic final : public OneShot {
 public:
  Periodic(Agent& agent, std::string name, Duration period, BehaviourBody body);

  /// Takes effect after the next tick.
  /// @throws std::invalid_argument unless `period` is positive.
  void set_period(Duration period);

 private:
  Task<> Run() override;

  Duration period_{};
};

/// Runs its body once, after a delay.
class Timeout final : public OneShot {
 public:
  Timeout(Agent& agent, std::string name, Duration delay, BehaviourBody body)
      : OneShot(agent, std::move(name), std::move(body)), delay_(delay) {}

 private:
  Task<> Run() override;

  Duration delay_;
};

}  // namespace tandem
