#include "agents/organisation/boards/scheme_board.h"

#include <fmt/format.h>

#include "agents/agentspeak/parser.h"
#include "agents/organisation/boards/group_board.h"
#include "agents/organisation/boards/normative_board.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::organisation {
namespace {

Term ListOf(const Scheme::Agents& agents) {
  return ToTerm(std::vector(agents.begin(), agents.end()));
}

// Moise reads a value that is given as text, and programs count on that.
Term AsArgument(const Term& value) {
  try {
    Term read = value.is_string() ? agentspeak::ParseTerm(value.string()) : value;
    if (read.is_ground()) return read;
  } catch (const InputError&) {
    // Then it is only text.
  }
  return value;
}

}  // namespace

SchemeBoard::SchemeBoard() {
  AddOperation("init", &SchemeBoard::Init);
  AddOperation("commitMission", &SchemeBoard::CommitMission);
  AddOperation("leaveMission", &SchemeBoard::LeaveMission);
  AddOperation("goalAchieved", &SchemeBoard::GoalAchieved);
  AddOperation("goalFailed", &SchemeBoard::GoalFailed);
  AddOperation("goalReleased", &SchemeBoard::GoalReleased);
  AddOperation("resetGoal", &SchemeBoard::ResetGoal);
  AddOperation("setArgumentValue", &SchemeBoard::SetArgument);
  AddOperation("addMission", &SchemeBoard::AddMission);
  AddOperation("setCardinality", &SchemeBoard::SetCardinality);
  AddOperation("raiseException", &SchemeBoard::Notify);
  AddOperation("giveAccount", &SchemeBoard::Notify);
}

void SchemeBoard::Init(const std::string& file, const std::string& type) {
  LoadSpecification(file);
  Open(type);
}

void SchemeBoard::Open(const std::string& type) {
  const SchemeSpec* spec = FindNamed(specification().schemes, type);
  if (spec == nullptr) throw LogicError(specification().name + " has no scheme " + type);
  scheme_.emplace(*spec);
  description_ = Describe(*spec);
  for (const GoalSpec& goal : spec->goals) {
    for (const auto& [argument, value] : goal.arguments) {
      if (!value.empty()) arguments_[{goal.name, argument}] = AsArgument(Term::String(value));
    }
  }
  Refresh();
}

void SchemeBoard::Refresh() {
  constexpr std::array kStates = {"waiting", "enabled", "satisfied", "failed", "released"};
  const SchemeSpec& spec = scheme_->spec();
  Review(std::bind_front(&SchemeBoard::StandingOf, this));
  std::set<Term> wanted = {Literal("specification", description_), Literal("groups", groups_)};
  for (const MissionSpec& mission : spec.missions) {
    for (const Goal goal : mission.goals) ImposeGoal(goal, mission);
    for (const std::string& agent : scheme_->PlayersOf(mission)) {
      wanted.insert(Literal("commitment", agent, mission.name, name()));
    }
  }
  for (Goal goal = 0; goal < spec.goals.size(); ++goal) {
    wanted.insert(Literal("goalState", name(), spec.goals[goal].name,
                          ListOf(scheme_->CommittedTo(goal)), ListOf(scheme_->DoneBy(goal)),
                          kStates[static_cast<int>(scheme_->StateOf(goal))]));
  }
  for (const auto& [key, value] : arguments_) {
    wanted.insert(Literal("goalArgument", name(), key.first, Term::String(key.second), value));
  }
  Show(std::move(wanted));
  for (const std::string& group : groups_) {
    if (auto* norms = Neighbour<NormativeBoard>(NameOfNorms(group))) norms->Refresh();
  }
}

void SchemeBoard::ImposeGoal(Goal goal, const MissionSpec& mission) {
  const GoalSpec& spec = scheme_->spec().goals[goal];
  if (scheme_->StateOf(goal) != Scheme::State::kEnabled ||
      spec.type == GoalSpec::Type::kMaintenance || scheme_->IsMoot(goal)) {
    return;
  }
  for (const std::string& agent : scheme_->PlayersOf(mission)) {
    if (scheme_->DoneBy(goal).contains(agent)) continue;
    Impose({agent,
            spec.type == GoalSpec::Type::kAchievement ? Literal("satisfied", name(), spec.name)
                                                      : Literal("done", name(), spec.name, agent),
            Literal("&", Literal("enabled", name(), spec.name),
                    Literal("not", Literal("failed", name(), spec.name))),
            NormOf("ngoal", {{"A", agent}, {"M", mission.name}, {"S", name()}, {"G", spec.name}}),
            spec.time_limit.duration});
  }
}

// One that is under way outlasts the loss of another agent, which leaves the scheme ill formed.
Board::Standing SchemeBoard::StandingOf(const Duty& duty) const {
  const Goal goal = RequireGoal(duty.aim[1].functor().name());
  const bool is_own = IsLiteral(duty.aim, "done", 3);
  if (scheme_->DoneBy(goal).contains(duty.agent) || (!is_own && scheme_->IsSatisfied(goal))) {
    return Standing::kFulfilled;
  }
  const bool stands = scheme_->HasComeUp(goal) && !scheme_->IsAbandoned(goal) &&
                      scheme_->CommittedTo(goal).contains(duty.agent);
  return stands ? Standing::kOpen : Standing::kVoid;
}

Scheme::Goal SchemeBoard::RequireGoal(const std::string& goal) const {
  const std::vector<GoalSpec>& goals = scheme_->spec().goals;
  if (const GoalSpec* found = FindNamed(goals, goal)) return found - goals.data();
  throw LogicError(name() + " has no goal " + goal);
}

bool SchemeBoard::MayTake(const std::string& agent, const MissionSpec& mission) const {
  return std::ranges::any_of(groups_, [&](const std::string& group) {
    const auto* board = Neighbour<GroupBoard>(group);
    return board != nullptr && std::ranges::any_of(board->players(), [&](const auto& role) {
             return role.second.contains(agent) &&
                    specification().Allows(role.first, scheme_->spec().name, mission.name);
           });
  });
}

Outcome SchemeBoard::Commit(const std::string& agent, const std::string& mission_name) {
  const MissionSpec* mission = FindNamed(scheme_->spec().missions, mission_name);
  if (mission != nullptr && scheme_->PlayersOf(*mission).contains(agent)) return true;
  if (mission == nullptr || !MayTake(agent, *mission)) {
    Outcome allowed =
        Breach(Literal("mission_permission", agent, mission_name, name()),
               fmt::format("{} has no role that may take {} in {}", agent, mission_name, name()));
    if (!allowed) return allowed;
    if (mission == nullptr) return Failed(name() + " has no mission " + mission_name);
  }
  const std::size_t count = scheme_->PlayersOf(*mission).size() + 1;
  if (const int most = mission->players.most; std::cmp_greater(count, most)) {
    Outcome allowed = Breach(Literal("mission_cardinality", mission_name, name(), count, most),
                             fmt::format("{} takes at most {} for {}", name(), most, mission_name));
    if (!allowed) return allowed;
  }
  scheme_->Commit(agent, *mission);
  Refresh();
  return true;
}

Outcome SchemeBoard::LeaveMission(const std::string& mission_name) {
  const MissionSpec* mission = FindNamed(scheme_->spec().missions, mission_name);
  if (mission == nullptr || !scheme_->PlayersOf(*mission).contains(caller())) return true;
  if (!scheme_->IsAccomplished(*mission)) {
    Outcome allowed = Breach(Literal("mission_left", caller(), mission_name, name()),
                             mission_name + " is not accomplished yet");
    if (!allowed) return allowed;
  }
  scheme_->Leave(caller(), *mission);
  Refresh();
  return true;
}

Outcome SchemeBoard::NoteDone(const std::string& agent, const std::string& goal_name) {
  const Term uncommitted = Literal("ach_not_committed_goal", name(), goal_name, agent);
  if (FindNamed(scheme_->spec().goals, goal_name) == nullptr) {
    return Breach(uncommitted, name() + " has no goal " + goal_name);
  }
  const Goal goal = RequireGoal(goal_name);
  const auto is_accomplished_with = [&](const MissionSpec& mission) {
    return std::ranges::count(mission.goals, goal) > 0 && scheme_->IsAccomplished(mission);
  };
  Outcome allowed = true;
  if (!scheme_->HasComeUp(goal) && !scheme_->IsSatisfied(goal)) {
    allowed = Breach(Literal("ach_not_enabled_goal", name(), goal_name, agent),
                     goal_name + " is not enabled");
  }
  if (allowed && !scheme_->CommittedTo(goal).contains(agent) &&
      std::ranges::none_of(scheme_->spec().missions, is_accomplished_with)) {
    allowed = Breach(uncommitted, agent + " is not committed to " + goal_name);
  }
  if (!allowed) return allowed;
  scheme_->NoteDone(agent, goal);
  Refresh();
  return true;
}

Outcome SchemeBoard::GoalFailed(const std::string& goal_name) {
  const Goal goal = RequireGoal(goal_name);
  if (!scheme_->HasComeUp(goal)) {
    Outcome allowed =
        Breach(Literal("fail_not_enabled_goal", name(), goal_name), goal_name + " is not enabled");
    if (!allowed) return allowed;
  }
  scheme_->Fail(goal);
  Refresh();
  return true;
}

void SchemeBoard::GoalReleased(const std::string& goal_name) {
  scheme_->Release(RequireGoal(goal_name));
  Refresh();
}

void SchemeBoard::ResetGoal(const std::string& goal_name) {
  const std::vector<bool> is_reset = scheme_->Reset(RequireGoal(goal_name));
  ForgetLapses(
      [&](const Duty& duty) { return is_reset[RequireGoal(duty.aim[1].functor().name())]; });
  Refresh();
}

void SchemeBoard::SetArgument(const std::string& goal, const std::string& argument,
                              const Term& value) {
  static_cast<void>(RequireGoal(goal));
  const Term read = AsArgument(value);
  // It is tried first, since one that cannot be shown must not be kept.
  AddProperty(Literal("goalArgument", name(), goal, Term::String(argument), read));
  arguments_[{goal, argument}] = read;
  Refresh();
}

Outcome SchemeBoard::AddMission(const std::string& mission) {
  Outcome allowed = RequireOwner("addMission");
  if (!allowed || FindNamed(scheme_->spec().missions, mission) != nullptr) return allowed;
  scheme_->SetMission({mission});
  description_ = Describe(scheme_->spec());
  Refresh();
  return true;
}

Outcome SchemeBoard::SetCardinality(const std::string& element, const std::string& which, int least,
                                    int most) {
  if (Outcome allowed = RequireOwner("setCardinality"); !allowed) return allowed;
  if (element != "mission" || FindNamed(scheme_->spec().missions, which) == nullptr) {
    return Failed(fmt::format("{} has no {} {}", name(), element, which));
  }
  if (least < 0 || most < least) return Failed("a cardinality needs 0 <= least <= most");
  scheme_->SetMission({which, {least, most}});
  description_ = Describe(scheme_->spec());
  Refresh();
  return true;
}

Outcome SchemeBoard::Notify(const Term& report, const Term& /*arguments*/) {
  return Failed(
      "Tandem does not run notification policies yet",
      Literal("reason", Literal("fail", Literal("exc_unknown", name(), report, caller()))));
}

std::optional<Outcome> SchemeBoard::Administer(const Term& command) {
  if (IsLiteral(command, "commitMission", 2)) return Commit(ToText(command[0]), ToText(command[1]));
  if (IsLiteral(command, "goalDone", 2)) return NoteDone(ToText(command[0]), ToText(command[1]));
  if (IsLiteral(command, "goalSatisfied", 1)) {
    scheme_->Satisfy(RequireGoal(ToText(command[0])));
    Refresh();
    return true;
  }
  if (!IsLiteral(command, "setCardinality", 4)) return std::nullopt;
  Cardinality given;
  internal::Read(command[2], given.least);
  internal::Read(command[3], given.most);
  return SetCardinality(ToText(command[0]), ToText(command[1]), given.least, given.most);
}

void SchemeBoard::OnLeave(const std::string& agent) {
  scheme_->Lose(agent);
  Refresh();
}

std::string SchemeBoard::NameOfNorms(const std::string& group) const {
  return group + '.' + name();
}

void SchemeBoard::DisposeOfNorms(const std::string& group) {
  auto* norms = Neighbour<NormativeBoard>(NameOfNorms(group));
  if (norms != nullptr) site().all.Dispose(norms->site());
}

void SchemeBoard::AddGroup(const std::string& group) {
  const std::string norms = NameOfNorms(group);
  if (site().workspace.Find(norms) == nullptr) AddNeighbour<NormativeBoard>(norms);
  if (auto* board = Neighbour<NormativeBoard>(norms)) {
    board->Open(group, name(), shared_specification());
  } else {
    host().Warn("another artifact is called " + norms + ", so nobody is obliged to commit");
  }
  groups_.push_back(group);
  Refresh();
  if (auto* organisation = Neighbour<Board>(registry())) organisation->Refresh();
}

Outcome SchemeBoard::CheckPermissions(const std::string& agent) {
  for (const MissionSpec& mission : scheme_->spec().missions) {
    if (!scheme_->PlayersOf(mission).contains(agent) || scheme_->IsAccomplished(mission) ||
        MayTake(agent, mission)) {
      continue;
    }
    return Breach(Literal("mission_permission", agent, mission.name, name()),
                  fmt::format("{} needs that role for {} in {}", agent, mission.name, name()));
  }
  return true;
}

Outcome SchemeBoard::RemoveGroup(const std::string& group, bool is_forced) {
  const std::vector<std::string> before = groups_;
  std::erase(groups_, group);
  for (const MissionSpec& mission : scheme_->spec().missions) {
    for (const std::string& agent : Scheme::Agents(scheme_->PlayersOf(mission))) {
      if (is_forced && !MayTake(agent, mission)) scheme_->Lose(agent, mission);
      Outcome allowed = is_forced ? true : CheckPermissions(agent);
      if (allowed) continue;
      groups_ = before;
      return allowed;
    }
  }
  DisposeOfNorms(group);
  Refresh();
  return true;
}

void SchemeBoard::Withdraw() {
  for (const std::string& group : std::exchange(groups_, {})) {
    Neighbour<GroupBoard>(group)->ForgetScheme(name());
    DisposeOfNorms(group);
  }
}

}  // namespace tandem::organisation
