#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "agents/logic/knowledge_base.h"
#include "agents/runtime/transport.h"

namespace tandem {

/// An agent's own presence, and that of those it follows.
///
/// Each available contact is also the belief `presence(Name, Status)[source(presence)]`, which goes
/// when the contact does.
class Contacts {
 public:
  /// Any of these may be left empty.
  struct Callbacks {
    std::function<void(const std::string& contact, const Presence&)> on_change;
    /// Someone asks to follow this agent, and waits for `Approve` or `Refuse`. While nothing
    /// listens for this, everyone is approved.
    std::function<void(const std::string& applicant)> on_request;
    std::function<void(const std::string& contact)> on_approved;
    std::function<void(const std::string& contact)> on_refused;
    std::function<void(const std::string& follower)> on_unsubscribed;
  };

  Contacts(std::string owner, Transport& transport, KnowledgeBase& beliefs)
      : owner_(std::move(owner)), transport_(transport), beliefs_(beliefs) {}

  /// @throws LogicError if the status is not ground.
  void Publish(Presence presence);
  void SetStatus(Term status) { Publish({true, std::move(status)}); }
  [[nodiscard]] const Presence& own() const { return own_; }

  void Subscribe(const std::string& contact);
  void Unsubscribe(const std::string& contact);
  void Approve(const std::string& applicant);
  /// Turns an applicant down, or ends a follower's subscription.
  void Refuse(const std::string& applicant);

  /// Nothing until the contact has approved, or is known to have left.
  [[nodiscard]] std::optional<Presence> Find(const std::string& contact) const;

  /// `Find` for each agent or zone that it has asked to follow.
  [[nodiscard]] const std::map<std::string, std::optional<Presence>>& followed() const {
    return followed_;
  }

  Subscription Listen(Callbacks callbacks) { return listeners_.Add(std::move(callbacks)); }

 private:
  friend class Agent;

  void Receive(const PresenceNotice& notice);
  void Update(const std::string& contact, const Presence& presence);
  void Forget(const std::string& contact);
  void Retract(const std::string& contact);

  template <class Callback, class... Args>
  bool Notify(Callback Callbacks::* callback, const Args&... args);

  std::string owner_;
  Transport& transport_;
  KnowledgeBase& beliefs_;
  Presence own_;
  std::map<std::string, std::optional<Presence>> followed_;
  Listeners<Callbacks> listeners_;
};

}  // namespace tandem
