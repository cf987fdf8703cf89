#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/launcher/child_process.h"
#include "scenarios/launcher/supervisor.h"

namespace tandem::launcher {

/// What stands in for `agent`: it has the same name and arm, and none of its plans or behaviours.
[[nodiscard]] robot::AgentSetup CaretakerFor(robot::AgentSetup agent,
                                             const Installation& installation);

/// The processes of a run. An agent that dies is fenced and started again, and when its restarts
/// have run out a caretaker parks its arm. The death of any other process is the end of the run.
class Crew {
 public:
  /// In simulated time, from a death to the replacement.
  static constexpr Duration kRestartDelay = std::chrono::milliseconds(500);

  /// All that it is given must outlive it.
  Crew(const Scenario& scenario, const Installation& installation, RunSponsor& sponsor, Hub& hub,
       Printer printer);

  /// The name of the participant that keeps time. Empty if there is none.
  [[nodiscard]] const std::string& world() const { return world_; }
  /// Why the run cannot go on, a sentence each.
  [[nodiscard]] const std::vector<std::string>& losses() const { return losses_; }
  [[nodiscard]] std::vector<RunResult::Agent> agents() const;
  /// Those that run, the world first.
  [[nodiscard]] std::vector<pid_t> pids() const;
  [[nodiscard]] bool IsAgent(const std::string& name) const { return lives_.contains(name); }

  /// Deals with each process that has ended.
  void CountTheDead();
  /// The same for those on other machines.
  void CountTheLost();
  /// Ends a process, if it still runs, and says whether it did.
  /// @param fate Ends the sentence "It ...".
  /// @param is_final Whether it is not to be restarted.
  bool Fence(const std::string& name, const std::string& fate, bool is_final = false);
  void FenceIfFrozen(const std::string& name, bool has_joined);
  /// Null if it has been fenced, or is on another machine.
  [[nodiscard]] ChildProcess* Find(const std::string& name);

  static constexpr const char* kTechnician = "the technician";

 private:
  struct Life {
    int pid = 0;  // 0 on another machine.
    int restarts = 0;
    int caretakers = 0;  // How often it has died with no restart to come.
  };

  void Start(const std::string& helper, const std::string& name, std::string setup,
             Hub::Role role = Hub::Role::kPlain);
  void Start(const Script& script);
  // Says whether the participant is one that joins from another machine.
  bool Summon(const std::string& name, wire::Launch launch);
  void Mourn(const std::string& name, const std::string& fate, bool is_final);
  void Replace(const std::string& name);

  const Scenario& scenario_;
  const Installation& installation_;
  RunSponsor& sponsor_;
  Hub& hub_;
  Printer printer_;
  std::string world_;
  std::map<std::string, ChildProcess> children_;
  std::map<std::string, std::string> summoned_;  // The name that each on another machine joins by.
  std::map<std::string, Life> lives_;            // Of the agents.
  std::vector<std::string> losses_;
};

}  // namespace tandem::launcher
