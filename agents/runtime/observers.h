#pragma once

#include <string>

#include "agents/runtime/message.h"
#include "agents/runtime/presence.h"

// Hooks for watching a run. With no observer, each costs one untaken branch.
namespace tandem {

class Agent;
class Behaviour;

/// Watches the agents of one scheduler.
class AgentObserver {
 public:
  virtual void OnSpawn(Agent& agent) = 0;
  /// The agent is about to be destroyed.
  virtual void OnLeave(Agent& agent) = 0;
  /// No behaviour has been given the message yet.
  virtual void OnArrival(Agent& agent, const Message& message) = 0;
  virtual void BeforeTurn(Behaviour& behaviour) = 0;
  virtual void AfterTurn(Behaviour& behaviour) = 0;
  /// The agent has read its inbox, and each behaviour that was ready has had its turn.
  virtual void AfterTurn(Agent& agent) = 0;

 protected:
  ~AgentObserver() = default;
};

/// Watches what passes between agents.
class TrafficObserver {
 public:
  virtual void OnMessage(const std::string& receiver, const Message& message) = 0;
  virtual void OnPresence(const std::string& owner, const Presence& presence) = 0;

 protected:
  ~TrafficObserver() = default;
};

}  // namespace tandem
