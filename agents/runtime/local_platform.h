#pragma once

#include "agents/runtime/clock.h"
#include "agents/runtime/presence_router.h"
#include "agents/runtime/scheduler.h"
#include "agents/runtime/statistics.h"

namespace tandem {

/// A whole run in one process, with no sockets.
class LocalPlatform final : private Transport {
 public:
  enum class Ending : std::uint8_t {
    kQuiet,    ///< No agent can ever act again.
    kStopped,  ///< An agent ended the run.
    kTimeLimit,
  };

  explicit LocalPlatform(Printer printer, std::uint64_t seed = 0);

  Agent& Spawn(const std::string& name) { return scheduler_.Spawn(name); }
  [[nodiscard]] const Scheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }

  /// The exit status that the agent which stopped the run asked for.
  [[nodiscard]] int status() const { return status_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

  void set_observer(TrafficObserver* observer) {
    observer_ = observer;
    presence_.set_observer(observer);
  }

  /// May be called again with a later limit, to go on.
  Ending Run(Clock& clock, Time limit = kNever);
  /// The same in simulated time, as fast as it goes.
  Ending Run(Time limit = kNever);

 private:
  void Join(const std::string& agent) override;
  void Leave(const std::string& agent) override;
  [[nodiscard]] const std::set<std::string>& agents() const override { return names_; }
  void Send(const std::string& receiver, std::unique_ptr<Message> message) override;
  void Send(const Listing& /*listing*/) override {}
  void Send(const PresenceNotice& notice) override { presence_.Route(notice); }
  void SetCrowded(const std::string& /*agent*/, bool /*crowded*/) override {}
  void Measure(const std::string& agent, const std::string& name, double value) override;
  void Print(const std::string& agent, Channel channel, std::string_view line) override {
    printer_(agent, channel, line);
  }
  void Dismiss(const std::string& agent, const std::string& victim, Duration grace) override;
  void SetSuspended(const std::string& agent, const std::string& target, bool suspended) override;
  void StopRun(const std::string& agent, int status) override;

  Printer printer_;
  std::set<std::string> names_;
  PresenceRouter presence_;
  TrafficObserver* observer_ = nullptr;
  int status_ = 0;
  Statistics statistics_;
  Scheduler scheduler_;  // Last, because agents may use the rest as they end.
};

}  // namespace tandem
