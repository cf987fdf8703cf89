#include "agents/organisation/audit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/check/checker.h"
#include "agents/logic/names.h"

namespace tandem::organisation {
namespace {

using agentspeak::PlanSyntax;
using agentspeak::Syntax;

// What one program is able to do, as far as its text shows.
class Abilities {
 public:
  explicit Abilities(const Syntax& syntax) {
    ForEachPlan(syntax.plans, [this](const PlanSyntax& plan) {
      const Term& goal = plan.trigger.literal;
      if (plan.trigger.kind == Trigger::Kind::kAchieve) {
        learns_ |= !goal.is_literal();
        if (goal.is_literal() && goal.arity() == 0) goals_.emplace(goal.functor().local());
      }
      hears_obligations_ |= goal.is_literal() && goal.functor().local() == "obligation";
      // The library's own plans adopt only the roles that the charter gives.
      if (goal.is_literal() && goal.functor().space() == "jcm") return;
      ForEachStatement(plan.body, [this](const agentspeak::Statement& step) {
        if (step.formula.is_literal()) steps_.emplace(step.formula.functor().local());
      });
    });
    learns_ |= Does(".include") || Does(".add_plan");
  }

  [[nodiscard]] bool Does(const std::string& action) const { return steps_.contains(action); }
  [[nodiscard]] bool MayAchieve(const std::string& goal) const {
    return learns_ || goals_.contains(goal);
  }
  [[nodiscard]] bool MayCommit() const {
    return learns_ || hears_obligations_ || Does("commitMission");
  }
  [[nodiscard]] bool MayAdoptRoles() const {
    return learns_ || Does("adoptRole") || Does("initial_roles");
  }

 private:
  std::set<std::string> goals_;
  std::set<std::string> steps_;
  bool learns_ = false;
  bool hears_obligations_ = false;
};

class Auditor {
 public:
  Auditor(const Charter& charter, const Programs& programs) : charter_(charter) {
    for (const auto& [agent, syntax] : programs) {
      const Abilities& own = abilities_.try_emplace(syntax, *syntax).first->second;
      agents_[agent] = &own;
      is_open_ended_ |= own.Does(".create_agent") || own.Does("admCommand");
      if (own.MayAdoptRoles()) volunteers_.insert(agent);
    }
  }

  std::vector<std::string> Run() && {
    for (const Charter::Organisation& organisation : charter_.organisations) {
      const Specification& whole = organisation.specification;
      for (const GroupSpec* group : whole.Groups()) CheckType(*group, whole);
      for (const Charter::Instance& group : organisation.groups) CheckGroup(group, organisation);
      for (const SchemeSpec& scheme : whole.schemes) CheckScheme(scheme, organisation);
    }
    return std::move(reports_);
  }

 private:
  void Warn(const Specification& whole, const SourcePosition& at, std::string_view message,
            std::string_view hint) {
    reports_.push_back(
        whole.files.at(at.file.name()).Report(at.line, at.column, message, hint, "warning"));
  }

  void CheckType(const GroupSpec& group, const Specification& whole) {
    const auto check = [&](const std::string& part, Cardinality count, const SourcePosition& at) {
      if (count.least <= count.most) return;
      Warn(whole, at,
           fmt::format("no group {} can be formed: it needs {} of {}, and takes at most {}",
                       group.name, count.least, part, count.most),
           "make 'min' no more than 'max'");
    };
    for (const GroupSpec::Role& role : group.roles) check(role.name, role.players, role.position);
    for (const GroupSpec& each : group.subgroups) check(each.name, each.instances, each.position);
  }

  void CheckGroup(const Charter::Instance& group, const Charter::Organisation& organisation) {
    const Specification& whole = organisation.specification;
    const GroupSpec& spec = *whole.FindGroup(group.type.name);
    const auto warn = [&](const Charter::Name& at, std::string_view why, std::string_view hint) {
      reports_.push_back(at.report(
          fmt::format("the group {} cannot be formed: {}", group.name, why), hint, "warning"));
    };
    std::map<std::string, std::set<std::string>> cast;  // By role.
    for (const Charter::Player& player : charter_.players) {
      if (player.organisation != organisation.name || player.group.name != group.name) continue;
      const std::string& role = player.role.name;
      for (const auto& [other, agents] : cast) {
        if (agents.contains(player.agent.name) && !whole.AreCompatible(spec, role, other) &&
            whole.ManagementOf("role_compatibility") == "fail") {
          warn(player.role,
               fmt::format("{} cannot be both {} and {}", player.agent.name, other, role),
               "give one to another agent, or add a <compatibility> between them");
        }
      }
      cast[role].insert(player.agent.name);
      if (const int most = FindNamed(spec.roles, role)->players.most;
          std::ssize(cast[role]) == most + 1L) {
        warn(player.role, fmt::format("it takes at most {} as {}", most, role),
             "raise the role's 'max'");
      }
    }
    if (is_open_ended_) return;
    for (const GroupSpec::Role& role : spec.roles) {
      std::set<std::string> possible = volunteers_;
      possible.merge(cast[role.name]);
      if (std::ssize(possible) >= role.players.least) continue;
      warn(group,
           fmt::format("it needs {} as {}, and has {}", role.players.least, role.name,
                       possible.size()),
           "list more players, or have a plan do adoptRole");
    }
    for (const GroupSpec& type : spec.subgroups) {
      const auto count = std::ranges::count_if(organisation.groups, [&](const auto& each) {
        return each.parent == group.name && each.type.name == type.name;
      });
      if (count >= type.instances.least || Anyone("setParentGroup")) continue;
      warn(group,
           fmt::format("it needs {} of the subgroup {}, and has {}", type.instances.least,
                       type.name, count),
           "write them inside it");
    }
  }

  [[nodiscard]] bool Anyone(const std::string& action) const {
    return std::ranges::any_of(abilities_,
                               [&](const auto& each) { return each.second.Does(action); });
  }

  void CheckScheme(const SchemeSpec& scheme, const Charter::Organisation& organisation) {
    const Specification& whole = organisation.specification;
    std::map<GoalSpec::Index, std::set<std::string>> doers;
    for (const MissionSpec& mission : scheme.missions) {
      const std::set<std::string> players = CheckMission(mission, scheme, organisation);
      for (const GoalSpec::Index goal : mission.goals) {
        doers[goal].insert(players.begin(), players.end());
      }
    }
    for (GoalSpec::Index index = 0; index < scheme.goals.size(); ++index) {
      const GoalSpec& goal = scheme.goals[index];
      if (!doers.contains(index) && goal.plan.empty()) {
        Warn(whole, goal.position, "the goal " + goal.name + " is in no mission, so nobody does it",
             "list it in a <mission>");
      }
      const std::set<std::string>& agents = doers[index];
      const auto is_able = [&](const std::string& agent) {
        return !agents_.contains(agent) || agents_.at(agent)->MayAchieve(goal.name);
      };
      if (is_open_ended_ || agents.empty() || goal.type == GoalSpec::Type::kMaintenance ||
          std::ranges::any_of(agents, is_able)) {
        continue;
      }
      Warn(whole, goal.position, "no player has a plan for the goal " + goal.name,
           Shorten(fmt::format("write +!{} <- ... for {}", goal.name, fmt::join(agents, " or ")),
                   200));
    }
  }

  // Gives the agents that may come to take it.
  std::set<std::string> CheckMission(const MissionSpec& mission, const SchemeSpec& scheme,
                                     const Charter::Organisation& organisation) {
    const Specification& whole = organisation.specification;
    const auto allows = [&](const std::string& role) {
      return whole.ManagementOf("mission_permission") != "fail" ||
             whole.Allows(role, scheme.name, mission.name);
    };
    const bool has_role = std::ranges::any_of(whole.Groups(), [&](const GroupSpec* group) {
      return std::ranges::any_of(NamesOf(group->roles), allows);
    });
    if (!has_role) {
      Warn(whole, mission.position, "no role may take the mission " + mission.name,
           "add a <norm> that obliges or permits a role which some group has");
      return {};
    }
    if (mission.players.least > mission.players.most) {
      Warn(whole, mission.position, "the mission " + mission.name + " can never be filled",
           "make 'min' no more than 'max'");
    }
    std::set<std::string> agents = volunteers_;
    for (const Charter::Player& player : charter_.players) {
      if (player.organisation == organisation.name && allows(player.role.name)) {
        agents.insert(player.agent.name);
      }
    }
    if (!is_open_ended_ && !agents.empty()) CheckCrew(mission, agents, whole);
    return agents;
  }

  void CheckCrew(const MissionSpec& mission, const std::set<std::string>& agents,
                 const Specification& whole) {
    const auto count = [&](auto is_able) {
      return std::ranges::count_if(
          agents, [&](const std::string& agent) { return is_able(*agents_.at(agent)); });
    };
    const long willing = count([](const Abilities& each) { return each.MayCommit(); });
    if (willing < mission.players.least) {
      Warn(whole, mission.position,
           fmt::format("the mission {} needs {}, and {} can commit to it", mission.name,
                       mission.players.least, willing),
           willing < std::ssize(agents) ? "have its players include \"$moise/asl/org-obedient.asl\""
                                        : "give its role more players");
    } else if (mission.players.least == 0 &&
               count([](const Abilities& each) { return each.Does("commitMission"); }) == 0) {
      Warn(whole, mission.position, "nobody is obliged to take the mission " + mission.name,
           "give it a 'min'");
    }
  }

  const Charter& charter_;
  std::map<const Syntax*, Abilities> abilities_;
  std::map<std::string, const Abilities*> agents_;
  std::set<std::string> volunteers_;  // Those whose own plans may adopt any role.
  bool is_open_ended_ = false;        // Whether there may be players that cannot be known of.
  std::vector<std::string> reports_;
};

std::vector<std::string> CheckClasses(const Syntax& syntax, const ArtifactClasses& classes) {
  std::vector<agentspeak::Warning> warnings;
  ForEachPlan(syntax.plans, [&](const PlanSyntax& plan) {
    ForEachStatement(plan.body, [&](const agentspeak::Statement& step) {
      const Term& call = step.formula;
      if (!call.is_literal() || call.functor().local() != "makeArtifact" || call.arity() < 2 ||
          !call[1].is_string() || classes.contains(ToText(call[1]))) {
        return;
      }
      warnings.push_back({step.position, MissingClass(ToText(call[1])),
                          HintForMissingClass(ToText(call[1]), classes)});
    });
  });
  return agentspeak::Report(std::move(warnings), syntax);
}

void RequirePlan(const Charter::Name& agent, const Programs& programs, std::string_view goal,
                 std::string_view file) {
  const auto answers = [&](const PlanSyntax& plan) {
    return plan.trigger.literal.is_literal() && plan.trigger.literal.functor().name() == goal;
  };
  if (std::ranges::any_of(programs.at(agent.name)->plans, answers)) return;
  agent.Fail(agent.name + " has no plans to take this place with",
             fmt::format("add {{ include(\"$jacamo/templates/{}\") }} to its file", file));
}

}  // namespace

void RequireEntryPlans(const Charter& charter, const Programs& programs) {
  for (const Charter::Focus& focus : charter.foci) {
    RequirePlan(focus.agent, programs, "jcm::focus_env_art", "common-cartago.asl");
  }
  for (const Charter::Player& player : charter.players) {
    RequirePlan(player.agent, programs, "jcm::initial_roles", "common-moise.asl");
  }
}

std::vector<std::string> Audit(const Charter& charter, const Programs& programs,
                               const ArtifactClasses& classes) {
  std::vector<std::string> reports = Auditor(charter, programs).Run();
  std::set<const Syntax*> checked;
  for (const auto& [agent, syntax] : programs) {
    if (!checked.insert(syntax).second) continue;
    for (std::string& report : CheckClasses(*syntax, classes)) {
      if (std::ranges::count(reports, report) == 0) reports.push_back(std::move(report));
    }
  }
  return reports;
}

}  // namespace tandem::organisation
