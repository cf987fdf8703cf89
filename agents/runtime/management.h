#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "agents/runtime/directory.h"
#include "agents/runtime/message.h"

namespace tandem {

class Agent;
class Scheduler;

/// Answers what agents write to `df` and `ams`, in FIPA's ontology of agent management. Each
/// process answers its own agents, from its copy of the directory.
class Management {
 public:
  static constexpr const char* kFacilitator = "df";
  static constexpr const char* kManager = "ams";
  static constexpr const char* kOntology = "FIPA-Agent-Management";

  explicit Management(Scheduler& scheduler) : scheduler_(scheduler) {}

  [[nodiscard]] static bool Serves(const std::string& name) {
    return name == kFacilitator || name == kManager;
  }

  /// For a process whose agents speak for outsiders: they can find and manage only `agents`.
  void Confine(std::set<std::string> agents) { scope_ = std::move(agents); }
  /// The `ap-description` that the AMS gives.
  void set_platform(Term platform) { platform_ = std::move(platform); }

  void Answer(Agent& sender, const std::string& service, const Message& message);
  /// Ends the subscriptions of an agent that has left.
  void Forget(const std::string& agent) { subscriptions_.erase(agent); }

 private:
  // A function's result, or `done` for one that has none, or else why it was not carried out.
  struct Verdict {
    Term result;
    Term error;
    std::string_view performative = "failure";
  };

  [[nodiscard]] Message Respond(Agent& sender, const std::string& service, const Message& message);
  [[nodiscard]] Message Subscribe(Agent& sender, const Message& message);
  [[nodiscard]] Verdict Facilitate(Agent& sender, const Term& function) const;
  [[nodiscard]] Verdict Manage(Agent& sender, const Term& function) const;
  [[nodiscard]] std::vector<Term> FindProviders(const Description& pattern) const;
  [[nodiscard]] std::vector<Term> FindAgents(const Term& pattern) const;
  [[nodiscard]] Term Dated(const Description& description) const;
  [[nodiscard]] Time LeaseEndIn(const Term& frame) const;
  [[nodiscard]] bool IsInScope(const std::string& agent) const {
    return !scope_ || scope_->contains(agent);
  }

  Scheduler& scheduler_;
  std::optional<std::set<std::string>> scope_;
  Term platform_;
  std::map<std::string, std::map<std::string, Subscription>> subscriptions_;  // By conversation.
};

}  // namespace tandem
