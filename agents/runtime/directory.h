#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "agents/runtime/message.h"

namespace tandem {

/// An agent begins or ceases to offer a service.
struct Listing {
  std::string agent;
  std::string service;
  bool offered = true;
};

/// The yellow pages: who offers which service. Each process has a copy, so a search never waits.
class Directory {
 public:
  /// The sender of what subscribers are told.
  static constexpr const char* kName = "df";

  /// `deliver` gives a message to its receiver, which is in this process.
  explicit Directory(std::function<void(Message)> deliver) : deliver_(std::move(deliver)) {}

  void Apply(const Listing& listing);
  /// An agent's listings and subscriptions go with it.
  void Forget(const std::string& agent);

  [[nodiscard]] std::set<std::string> Providers(const std::string& service) const;
  /// `subscriber` is told `provider(Agent, "service")` for each that there is, and each to come.
  void Subscribe(const std::string& subscriber, const std::string& service);

 private:
  struct Service {
    std::set<std::string> providers;
    std::set<std::string> subscribers;
  };

  void Tell(const std::string& subscriber, const std::string& provider, const std::string& service);

  std::function<void(Message)> deliver_;
  std::map<std::string, Service> services_;
};

}  // namespace tandem
