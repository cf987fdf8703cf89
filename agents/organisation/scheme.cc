#include "agents/organisation/scheme.h"

#include <functional>
#include <utility>

namespace tandem::organisation {

Scheme::Scheme(SchemeSpec spec) : spec_(std::move(spec)), goals_(spec_.goals.size()) {
  for (const MissionSpec& mission : spec_.missions) {
    crews_[mission.name] = {};
    for (const Goal goal : mission.goals) goals_[goal].missions.push_back(mission.name);
  }
  Settle();
}

bool Scheme::HasVacancy(const MissionSpec& mission) const {
  return crews_.at(mission.name).vacancies > 0 && HasWorkLeft(mission);
}

bool Scheme::HasWorkLeft(const MissionSpec& mission) const {
  return std::ranges::any_of(mission.goals,
                             [this](Goal goal) { return !IsMoot(goal) && !goals_[goal].released; });
}

bool Scheme::IsMoot(Goal goal) const {
  const std::optional<Goal> parent = spec_.goals[goal].parent;
  return goals_[goal].satisfied || (parent && IsMoot(*parent));
}

bool Scheme::IsAccomplished(const MissionSpec& mission) const {
  return std::ranges::all_of(mission.goals, std::bind_front(&Scheme::IsSatisfied, this));
}

Scheme::State Scheme::StateOf(Goal goal) const {
  if (goals_[goal].satisfied) return State::kSatisfied;
  if (!is_well_formed_) return State::kWaiting;
  if (goals_[goal].failed) return State::kFailed;
  if (goals_[goal].released) return State::kReleased;
  return HasComeUp(goal) ? State::kEnabled : State::kWaiting;
}

Scheme::Agents Scheme::CommittedTo(Goal goal) const {
  Agents agents;
  for (const std::string& mission : goals_[goal].missions) {
    const Agents& players = crews_.at(mission).players;
    agents.insert(players.begin(), players.end());
  }
  return agents;
}

bool Scheme::HasComeUp(Goal goal) const {
  return spec_.goals[goal].doers != 0 && IsUnblocked(goal);
}

bool Scheme::IsUnblocked(Goal goal) const {
  const auto is_satisfied = [this](Goal each) { return goals_[each].satisfied; };
  const auto is_released = [this](Goal each) { return goals_[each].released; };
  const auto is_over = [&](Goal each) { return is_satisfied(each) || is_released(each); };
  const GoalSpec& spec = spec_.goals[goal];
  return std::ranges::all_of(spec.needs, is_over) &&
         (spec.plan != "choice" || std::ranges::any_of(spec.subgoals, is_satisfied) ||
          std::ranges::all_of(spec.subgoals, is_released));
}

bool Scheme::IsDone(Goal goal) const {
  const GoalSpec& spec = spec_.goals[goal];
  const Progress& progress = goals_[goal];
  if (spec.doers == 0) return !spec.plan.empty() && IsUnblocked(goal);
  if (spec.doers) return std::cmp_greater_equal(progress.done_by.size(), *spec.doers);
  // The share of one who is lost falls to whoever must fill its mission.
  const auto is_short = [this](const std::string& name) {
    const MissionSpec& mission = *FindNamed(spec_.missions, name);
    return HasVacancy(mission) && std::cmp_less(PlayersOf(mission).size(), mission.players.least);
  };
  if (progress.done_by.empty() || std::ranges::any_of(progress.missions, is_short)) return false;
  return std::ranges::includes(progress.done_by, CommittedTo(goal));
}

// From the back, since a goal comes before its subgoals.
void Scheme::Settle() {
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (Goal goal = goals_.size(); goal-- > 0;) {
      if (!goals_[goal].satisfied && IsDone(goal)) has_moved = goals_[goal].satisfied = true;
    }
  }
  is_well_formed_ = std::ranges::all_of(spec_.missions, [this](const MissionSpec& mission) {
    return !HasWorkLeft(mission) || mission.players.Admits(PlayersOf(mission).size());
  });
}

void Scheme::Commit(const std::string& agent, const MissionSpec& mission) {
  Crew& crew = crews_.at(mission.name);
  if (crew.players.insert(agent).second && crew.vacancies > 0) --crew.vacancies;
  Settle();
}

void Scheme::Leave(const std::string& agent, const MissionSpec& mission) {
  crews_.at(mission.name).players.erase(agent);
  Settle();
}

void Scheme::Vacate(const std::string& agent, const MissionSpec& mission) {
  Crew& crew = crews_.at(mission.name);
  if (crew.players.erase(agent) > 0) ++crew.vacancies;
}

void Scheme::Lose(const std::string& agent) {
  for (const MissionSpec& mission : spec_.missions) Vacate(agent, mission);
  Settle();
}

void Scheme::Lose(const std::string& agent, const MissionSpec& mission) {
  Vacate(agent, mission);
  Settle();
}

void Scheme::SetMission(const MissionSpec& mission) {
  if (crews_.try_emplace(mission.name).second) spec_.missions.push_back(mission);
  FindNamed(spec_.missions, mission.name)->players = mission.players;
  Settle();
}

void Scheme::NoteDone(const std::string& agent, Goal goal) {
  goals_[goal].done_by.insert(agent);
  Settle();
}

void Scheme::Satisfy(Goal goal) {
  goals_[goal].satisfied = true;
  Settle();
}

void Scheme::Fail(Goal goal) { goals_[goal].failed = true; }

void Scheme::Release(Goal goal) {
  goals_[goal].failed = false;
  goals_[goal].released = true;
  Settle();
}

std::vector<bool> Scheme::Reset(Goal goal) {
  std::vector<bool> is_reset(goals_.size());
  for (Goal each = goal; each < goals_.size(); ++each) {
    const std::optional<Goal> parent = spec_.goals[each].parent;
    is_reset[each] = each == goal || (parent && is_reset[*parent]);
  }
  const auto was_reset = [&](Goal each) { return is_reset[each]; };
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (Goal each = 0; each < goals_.size(); ++each) {
      const GoalSpec& spec = spec_.goals[each];
      if (is_reset[each]) continue;
      is_reset[each] = std::ranges::any_of(spec.needs, was_reset) ||
                       std::ranges::any_of(spec.subgoals, was_reset);
      has_spread |= is_reset[each];
    }
  }
  for (Goal each = 0; each < goals_.size(); ++each) {
    if (is_reset[each]) goals_[each] = {std::move(goals_[each].missions)};
  }
  Settle();
  return is_reset;
}

}  // namespace tandem::organisation
