#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "agents/organisation/specification.h"

namespace tandem::organisation {

/// How far one instance of a scheme has got: who is committed to what, and which goals are over.
/// It does as it is told, and its board sees to the rules.
class Scheme {
 public:
  using Goal = GoalSpec::Index;
  using Agents = std::set<std::string>;
  enum class State : std::uint8_t { kWaiting, kEnabled, kSatisfied, kFailed, kReleased };

  explicit Scheme(SchemeSpec spec);

  [[nodiscard]] const SchemeSpec& spec() const { return spec_; }
  [[nodiscard]] const Agents& PlayersOf(const MissionSpec& mission) const {
    return crews_.at(mission.name).players;
  }
  /// Whether a player has been lost from it, nobody has taken the place, and there is work left.
  [[nodiscard]] bool HasVacancy(const MissionSpec& mission) const;
  [[nodiscard]] bool IsAccomplished(const MissionSpec& mission) const;
  /// Whether any of its goals is still wanted. The rest of a choice that has been made is not.
  [[nodiscard]] bool HasWorkLeft(const MissionSpec& mission) const;
  /// Whether each mission with work left has a fit number of players.
  [[nodiscard]] bool IsWellFormed() const { return is_well_formed_; }

  [[nodiscard]] State StateOf(Goal goal) const;
  [[nodiscard]] Agents CommittedTo(Goal goal) const;
  [[nodiscard]] const Agents& DoneBy(Goal goal) const { return goals_[goal].done_by; }
  [[nodiscard]] bool IsSatisfied(Goal goal) const { return goals_[goal].satisfied; }
  /// Whether it is for agents to do, and what it waits for is over. That stays so once it is
  /// satisfied.
  [[nodiscard]] bool HasComeUp(Goal goal) const;
  /// Whether it is satisfied, or is part of a goal that is.
  [[nodiscard]] bool IsMoot(Goal goal) const;
  /// Whether it has failed, or has been released.
  [[nodiscard]] bool IsAbandoned(Goal goal) const {
    return goals_[goal].failed || goals_[goal].released;
  }

  void Commit(const std::string& agent, const MissionSpec& mission);
  void Leave(const std::string& agent, const MissionSpec& mission);
  /// Takes the agent out of every mission, and leaves a vacancy in each.
  void Lose(const std::string& agent);
  /// The same for one mission.
  void Lose(const std::string& agent, const MissionSpec& mission);
  void SetMission(const MissionSpec& mission);

  void NoteDone(const std::string& agent, Goal goal);
  void Satisfy(Goal goal);
  void Fail(Goal goal);
  void Release(Goal goal);
  /// With its subgoals, and all that waits for any of them. Says of each goal whether it was one.
  std::vector<bool> Reset(Goal goal);

 private:
  struct Crew {
    Agents players;
    int vacancies = 0;
  };
  struct Progress {
    std::vector<std::string> missions;
    Agents done_by;
    bool satisfied = false;
    bool failed = false;
    bool released = false;
  };

  [[nodiscard]] bool IsUnblocked(Goal goal) const;
  [[nodiscard]] bool IsDone(Goal goal) const;
  void Vacate(const std::string& agent, const MissionSpec& mission);
  void Settle();

  SchemeSpec spec_;
  std::map<std::string, Crew> crews_;  // By mission.
  std::vector<Progress> goals_;
  bool is_well_formed_ = false;
};

}  // namespace tandem::organisation
