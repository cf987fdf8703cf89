#include "agents/runtime/presence_router.h"

namespace tandem {

using Kind = PresenceNotice::Kind;

void PresenceRouter::Join(const std::string& name, bool open) {
  Member& member = members_[name];
  member.membership = Membership::kHere;
  member.open = open;
  Publish(name, {});
  for (const std::string& applicant : std::exchange(member.applicants, {})) {
    Subscribe(applicant, name);
  }
}

void PresenceRouter::Leave(const std::string& name) {
  Member& member = members_[name];
  member.membership = Membership::kGone;
  for (const std::string& owner : std::exchange(member.followed, {})) Unlink(owner, name);
  Publish(name, {.available = false});
  for (const std::string& applicant : member.applicants) {
    Deliver({Kind::kUpdate, name, applicant, member.presence});
  }
}

void PresenceRouter::Route(const PresenceNotice& notice) {
  switch (notice.kind) {
    case Kind::kUpdate: Publish(notice.from, notice.presence); break;
    case Kind::kSubscribe: Subscribe(notice.from, notice.to); break;
    case Kind::kApprove: Approve(notice.from, notice.to); break;
    case Kind::kRefuse:
      if (Unlink(notice.from, notice.to)) Deliver(notice);
      break;
    case Kind::kUnsubscribe:
      if (Unlink(notice.to, notice.from)) Deliver(notice);
      break;
  }
}

void PresenceRouter::set_observer(TrafficObserver* observer) {
  observer_ = observer;
  if (observer == nullptr) return;
  for (const auto& [name, member] : members_) {
    if (member.membership != Membership::kExpected) observer->OnPresence(name, member.presence);
  }
}

void PresenceRouter::Subscribe(const std::string& follower, const std::string& owner) {
  Member& member = members_[owner];
  members_[follower].followed.insert(owner);
  if (member.followers.contains(follower) || !member.applicants.insert(follower).second) return;
  if (member.open) {
    Approve(owner, follower);
  } else if (member.membership == Membership::kGone) {
    Deliver({Kind::kUpdate, owner, follower, member.presence});
  } else {
    Deliver({Kind::kSubscribe, follower, owner});
  }
}

void PresenceRouter::Approve(const std::string& owner, const std::string& follower) {
  Member& member = members_[owner];
  if (member.applicants.erase(follower) == 0) return;
  member.followers.insert(follower);
  Deliver({Kind::kApprove, owner, follower});
  Deliver({Kind::kUpdate, owner, follower, member.presence});
}

bool PresenceRouter::Unlink(const std::string& owner, const std::string& follower) {
  Member& member = members_[owner];
  return member.followers.erase(follower) + member.applicants.erase(follower) > 0;
}

void PresenceRouter::Publish(const std::string& owner, Presence presence) {
  Member& member = members_[owner];
  member.presence = std::move(presence);
  if (observer_ != nullptr) observer_->OnPresence(owner, member.presence);
  for (const std::string& follower : member.followers) {
    Deliver({Kind::kUpdate, owner, follower, member.presence});
  }
}

void PresenceRouter::Deliver(PresenceNotice notice) {
  if (members_[notice.to].membership == Membership::kHere) deliver_(std::move(notice));
}

}  // namespace tandem
