#pragma once

#include <optional>

#include "agents/platform/parcel.h"
#include "sim/world.h"

namespace tandem::sim {

/// Serves the body of a person to that person's agent. Nothing keeps it out of a zone.
class PersonService {
 public:
  /// All that it is given must outlive it.
  PersonService(World& world, Figure& figure, Outbox& outbox);

  /// Takes any envelope.
  void Receive(const wire::Envelope& envelope);
  /// Call it after each step.
  void Poll();

 private:
  void Refuse(const wire::Envelope& call, const std::string& error, const std::string& reason);
  void Work(const wire::Envelope& call, const robot::Place& place, bool loads);

  World& world_;
  Figure& figure_;
  Outbox& outbox_;
  std::string address_;
  std::optional<wire::Envelope> under_way_;
};

}  // namespace tandem::sim
