#include "agents/runtime/contacts.h"

#include "agents/logic/annotations.h"

namespace tandem {
namespace {

using Kind = PresenceNotice::Kind;

Term AsBelief(const std::string& contact, const Presence& presence) {
  return WithSource(Literal("presence", contact, presence.status), "presence");
}

}  // namespace

void Contacts::Publish(Presence presence) {
  if (!presence.status || !presence.status.is_ground()) {
    throw LogicError("the status " + ToString(presence.status) + " has an unbound variable");
  }
  if (presence == own_) return;
  own_ = std::move(presence);
  transport_.Send({Kind::kUpdate, owner_, "", own_});
}

void Contacts::Subscribe(const std::string& contact) {
  if (followed_.try_emplace(contact).second) transport_.Send({Kind::kSubscribe, owner_, contact});
}

void Contacts::Unsubscribe(const std::string& contact) {
  Forget(contact);
  transport_.Send({Kind::kUnsubscribe, owner_, contact});
}

void Contacts::Approve(const std::string& applicant) {
  transport_.Send({Kind::kApprove, owner_, applicant});
}

void Contacts::Refuse(const std::string& applicant) {
  transport_.Send({Kind::kRefuse, owner_, applicant});
}

std::optional<Presence> Contacts::Find(const std::string& contact) const {
  const auto found = followed_.find(contact);
  return found == followed_.end() ? std::nullopt : found->second;
}

// Whether anyone was listening.
template <class Callback, class... Args>
bool Contacts::Notify(Callback Callbacks::* callback, const Args&... args) {
  bool heard = false;
  for (const Callbacks& listener : listeners_) {
    if (!(listener.*callback)) continue;
    (listener.*callback)(args...);
    heard = true;
  }
  return heard;
}

void Contacts::Receive(const PresenceNotice& notice) {
  switch (notice.kind) {
    case Kind::kUpdate: Update(notice.from, notice.presence); break;
    case Kind::kSubscribe:
      if (!Notify(&Callbacks::on_request, notice.from)) Approve(notice.from);
      break;
    case Kind::kApprove: Notify(&Callbacks::on_approved, notice.from); break;
    case Kind::kRefuse:
      Forget(notice.from);
      Notify(&Callbacks::on_refused, notice.from);
      break;
    case Kind::kUnsubscribe: Notify(&Callbacks::on_unsubscribed, notice.from); break;
  }
}

void Contacts::Update(const std::string& contact, const Presence& presence) {
  const auto followed = followed_.find(contact);
  if (followed == followed_.end() || followed->second == presence) return;
  Retract(contact);
  followed->second = presence;
  if (presence.available) beliefs_.Add(AsBelief(contact, presence));
  Notify(&Callbacks::on_change, contact, presence);
}

void Contacts::Forget(const std::string& contact) {
  Retract(contact);
  followed_.erase(contact);
}

void Contacts::Retract(const std::string& contact) {
  const std::optional<Presence> last = Find(contact);
  if (last && last->available) beliefs_.Remove(AsBelief(contact, *last));
}

}  // namespace tandem
