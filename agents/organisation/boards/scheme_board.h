#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agents/organisation/boards/board.h"
#include "agents/organisation/scheme.h"

namespace tandem::organisation {

/// One instance of a scheme. It obliges those who are committed to do each goal as it comes up.
class SchemeBoard final : public Board {
 public:
  static constexpr const char* kClass = "ora4mas.nopl.SchemeBoard";

  SchemeBoard();

  /// @throws LogicError if the specification has no such scheme.
  void Open(const std::string& type);
  void Refresh() override;

  /// Null unless it has been opened.
  [[nodiscard]] const Scheme* scheme() const { return scheme_ ? &*scheme_ : nullptr; }

  // For the groups that are responsible for it. Each has a normative board, `group.scheme`.
  void AddGroup(const std::string& group);
  /// @param is_forced Whether those who lose their right to a mission lose the mission too.
  Outcome RemoveGroup(const std::string& group, bool is_forced);
  /// Whether the agent's roles still allow the missions that it has yet to accomplish.
  Outcome CheckPermissions(const std::string& agent);

 private:
  using Goal = Scheme::Goal;

  void Init(const std::string& file, const std::string& type);
  Outcome CommitMission(const std::string& mission) { return Commit(caller(), mission); }
  Outcome LeaveMission(const std::string& mission_name);
  Outcome GoalAchieved(const std::string& goal) { return NoteDone(caller(), goal); }
  Outcome GoalFailed(const std::string& goal_name);
  void GoalReleased(const std::string& goal_name);
  void ResetGoal(const std::string& goal_name);
  void SetArgument(const std::string& goal, const std::string& argument, const Term& value);
  Outcome AddMission(const std::string& mission);
  Outcome SetCardinality(const std::string& element, const std::string& which, int least, int most);
  Outcome Notify(const Term& report, const Term& arguments);

  std::optional<Outcome> Administer(const Term& command) override;
  void OnLeave(const std::string& agent) override;
  void Withdraw() override;

  Outcome Commit(const std::string& agent, const std::string& mission_name);
  Outcome NoteDone(const std::string& agent, const std::string& goal_name);
  [[nodiscard]] bool MayTake(const std::string& agent, const MissionSpec& mission) const;
  [[nodiscard]] Goal RequireGoal(const std::string& goal) const;
  [[nodiscard]] Standing StandingOf(const Duty& duty) const;
  void ImposeGoal(Goal goal, const MissionSpec& mission);
  /// The name of the normative board that it shares with a group.
  [[nodiscard]] std::string NameOfNorms(const std::string& group) const;
  void DisposeOfNorms(const std::string& group);

  std::optional<Scheme> scheme_;
  Term description_;
  std::vector<std::string> groups_;
  std::map<std::pair<std::string, std::string>, Term> arguments_;  // By goal and name.
};

}  // namespace tandem::organisation
