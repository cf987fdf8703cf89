#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "agents/artifacts/workspaces.h"
#include "agents/runtime/behaviour.h"

namespace tandem::artifacts {

/// Keeps a run's workspaces: it does the operations that agents ask for, and sends them the news.
class Keeper final : public Behaviour {
 public:
  Keeper(Agent& host, const ArtifactClasses& classes, agentspeak::SourceFinder find);

  /// Starts the run's keeper in this process. `classes` must outlive `scheduler`.
  static Keeper& Open(Scheduler& scheduler, const ArtifactClasses& classes,
                      agentspeak::SourceFinder find);
  /// Null unless it is in this process.
  [[nodiscard]] static Keeper* Of(const Scheduler& scheduler);

  [[nodiscard]] Workspaces& workspaces() { return workspaces_; }

  /// Does an action for the run itself, as far as it goes at this instant. One that waits goes on
  /// by itself, and counts as done.
  Outcome Perform(const Term& action);

 private:
  using Request = std::pair<std::string, double>;  // The agent, and its number for it.

  Task<> Run() override;
  void OnEnd() override;
  void Read(const Message& message);
  void Begin(const Request& request, const Term& action, Id current);
  Runner::RunId Start(const std::string& agent, const Term& action, Id current,
                      const Workspaces::Done& on_done);
  void Dismiss(const std::string& name);
  void SendNews();

  Workspaces workspaces_;
  std::map<Request, Runner::RunId> pending_;
  // Those who have left while some of their mail is unread. A namesake must not get the answers.
  std::multiset<std::string> departed_;
  Subscription departures_;
};

}  // namespace tandem::artifacts
