#pragma once

#include "agents/observation/publisher.h"
#include "agents/runtime/observers.h"

namespace tandem {

/// Publishes messages and presence.
class TrafficProbe final : public TrafficObserver {
 public:
  /// `publisher` must outlive it.
  explicit TrafficProbe(Publisher& publisher) : publisher_(publisher) {}

  [[nodiscard]] Publisher& publisher() const { return publisher_; }

  void OnMessage(const std::string& receiver, const Message& message) override;
  void OnPresence(const std::string& owner, const Presence& presence) override;

 private:
  Publisher& publisher_;
};

}  // namespace tandem
