#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "agents/platform/hub_link.h"
#include "agents/runtime/scheduler.h"

namespace tandem {

/// The agents of one process in a run that has a hub. They may come and go at any time.
class AgentHost final : public Participant, private Transport {
 public:
  using Handler = std::function<void(const Parcel&)>;

  /// `outbox` must outlive the host.
  AgentHost(Outbox& outbox, std::uint64_t seed) : outbox_(outbox), scheduler_(*this, seed) {}

  Agent& Spawn(const std::string& name) { return scheduler_.Spawn(name); }
  [[nodiscard]] Outbox& outbox() const { return outbox_; }

  /// Gives `handler` what comes for `agent` besides messages and presence: replies and grants.
  Subscription Listen(const Agent& agent, Handler handler) {
    return handlers_[agent.name()].Add(std::move(handler));
  }

  void TakeTurn(Time now, std::vector<Parcel> mail) override;
  [[nodiscard]] wire::Yield Status() const override;
  [[nodiscard]] wire::Statement Close() override;

 private:
  void Receive(const Parcel& parcel);

  void Join(const std::string& agent) override;
  void Leave(const std::string& agent) override;
  [[nodiscard]] const std::set<std::string>& agents() const override { return names_; }
  void Send(const std::string& receiver, const Message& message) override;
  void Send(const PresenceNotice& notice) override;
  void Print(const std::string& agent, Channel channel, std::string_view line) override;
  void StopRun(const std::string& agent) override;

  Outbox& outbox_;
  std::set<std::string> names_;
  std::map<std::string, Listeners<Handler>> handlers_;
  bool started_ = false;
  Scheduler scheduler_;  // Last, because agents may use the rest as they end.
};

}  // namespace tandem
