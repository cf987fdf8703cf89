#include "agents/platform/call_client.h"

#include <algorithm>

namespace tandem {
namespace {

Parcel CallParcel(std::uint64_t id, std::string payload, std::vector<Blob> attachments) {
  Parcel parcel{.attachments = std::move(attachments)};
  parcel.envelope.mutable_call()->set_id(id);
  parcel.envelope.mutable_call()->set_payload(std::move(payload));
  return parcel;
}

}  // namespace

CallClient::CallClient(AgentHost& host, const Agent& agent)
    : outbox_(host.outbox()), agent_(agent) {
  listening_ = host.Listen(agent, [this](const Parcel& parcel) {
    const auto awaited = replies_.find({parcel.envelope.from(), parcel.envelope.call().id()});
    if (awaited != replies_.end()) awaited->second = parcel;
  });
}

std::uint64_t CallClient::Send(const std::string& service, std::string request,
                               std::vector<Blob> attachments) {
  // Ids keep up with the clock, so that a late reply to an earlier incarnation matches none.
  last_id_ = std::max<std::uint64_t>(last_id_ + 1, agent_.now().count());
  outbox_.Post(agent_.name(), service,
               CallParcel(last_id_, std::move(request), std::move(attachments)));
  return last_id_;
}

Task<Parcel> CallClient::Call(std::string service, std::string request, std::string purpose) {
  return Call(std::move(service), std::move(request), {}, std::move(purpose));
}

Task<Parcel> CallClient::Call(std::string service, std::string request,
                              std::vector<Blob> attachments, std::string purpose) {
  const std::uint64_t id = Send(service, std::move(request), std::move(attachments));
  std::optional<Parcel>& reply = replies_[{service, id}];
  const Cleanup stop_waiting([&] { replies_.erase({service, id}); });
  const WaitReason reason(std::move(purpose), WaitReason::Kind::kService, Term::Atom(service));
  co_await Until(reason, [&] { return reply.has_value(); });
  co_return std::move(*reply);
}

void Reply(Outbox& outbox, const wire::Envelope& request, std::string payload,
           std::vector<Blob> attachments) {
  outbox.Post(request.to(), request.from(),
              CallParcel(request.call().id(), std::move(payload), std::move(attachments)));
}

}  // namespace tandem
