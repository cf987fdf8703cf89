#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "agents/runtime/observers.h"

namespace tandem {

/// The platform's half of presence: who follows whom, and what each last showed. One process and
/// the hub both use it, so presence behaves alike in both.
///
/// A subscription is to a name. It waits for an agent that has yet to join, and outlasts one that
/// leaves, so followers see it return.
class PresenceRouter {
 public:
  /// `deliver` is called for each notice to an agent that is here. It must not call back.
  explicit PresenceRouter(std::function<void(PresenceNotice)> deliver)
      : deliver_(std::move(deliver)) {}

  /// @param open Whether anyone may follow it without asking, as with a zone.
  void Join(const std::string& name, bool open = false);
  void Leave(const std::string& name);
  void Route(const PresenceNotice& notice);

  /// A new observer is first told what everyone shows.
  void set_observer(TrafficObserver* observer);

 private:
  enum class Membership : std::uint8_t { kExpected, kHere, kGone };

  struct Member {
    Membership membership = Membership::kExpected;
    bool open = false;
    Presence presence;
    std::set<std::string> followers;
    std::set<std::string> applicants;
    std::set<std::string> followed;  // All whom it has ever asked to follow.
  };

  void Subscribe(const std::string& follower, const std::string& owner);
  void Approve(const std::string& owner, const std::string& follower);
  bool Unlink(const std::string& owner, const std::string& follower);
  void Publish(const std::string& owner, Presence presence);
  void Deliver(PresenceNotice notice);

  std::function<void(PresenceNotice)> deliver_;
  std::map<std::string, Member> members_;
  TrafficObserver* observer_ = nullptr;
};

}  // namespace tandem
