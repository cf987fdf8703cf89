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
  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  void set_probe(std::unique_ptr<Probe> probe) { probe_ = std::move(probe); }

  /// Gives `handler` what comes for `agent` besides messages and presence: replies and grants.
  Subscription Listen(const Agent& agent, Handler handler) {
    return handlers_[agent.name()].Add(std::move(handler));
  }

  void TakeTurn(Time now, std::vector<Parcel> mail) override;
  [[nodiscard]] wire::Yield Status() const override;
  [[nodiscard]] Probe* probe() override { return probe_.get(); }

 private:
  void Receive(const Parcel& parcel);

  void Join(const std::string& agent) override;
  void Leave(const std::string& agent) override;
  [[nodiscard]] const std::set<std::string>& agents() const override { return names_; }
  void Send(const std::string& receiver, std::unique_ptr<Message> message) override;
  void Send(const Listing& listing) override;
  void Send(const PresenceNotice& notice) override;
  void SetCrowded(const std::string& agent, bool crowded) override;
  void Measure(const std::string& agent, const std::string& name, double value) override;
  void Print(const std::string& agent, Channel channel, std::string_view line) override;
  void Dismiss(const std::string& agent, const std::string& victim, Duration grace) override;
  void SetSuspended(const std::string& agent, const std::string& target, bool suspended) override;
  void StopRun(const std::string& agent, int status) override;

  Outbox& outbox_;
  std::set<std::string> names_;
  std::map<std::string, Listeners<Handler>> handlers_;
  bool started_ = false;
  Scheduler scheduler_;           // After all that agents may use as they end.
  std::unique_ptr<Probe> probe_;  // It lets go of the agents before they end.
};

}  // namespace tandem
