#include "agents/organisation/specification.h"

#include "agents/logic/annotations.h"

namespace tandem::organisation {
namespace {

void Gather(const GroupSpec& group, std::vector<const GroupSpec*>& all) {
  all.push_back(&group);
  for (const GroupSpec& subgroup : group.subgroups) Gather(subgroup, all);
}

Term DescribeProperties(const Properties& properties) {
  std::vector<Term> items;
  for (const auto& [name, value] : properties) {
    items.push_back(Literal("property", name, Term::String(value)));
  }
  return Literal("properties", items);
}

// The role at its other end, if it starts from this one.
std::optional<std::string> FarEnd(const Relation& relation, const std::string& role,
                                  const Specification& whole) {
  if (whole.IsA(role, relation.from)) return relation.to;
  if (relation.both_ways && whole.IsA(role, relation.to)) return relation.from;
  return std::nullopt;
}

Term DescribeRole(const GroupSpec::Role& role, const GroupSpec& group, const Specification& whole) {
  const std::set<std::string>& ancestors = whole.ancestors.at(role.name);
  std::vector<std::string> children;
  for (const auto& [other, above] : whole.ancestors) {
    const auto is_between = [&](const std::string& each) {
      return whole.ancestors.at(each).contains(role.name);
    };
    if (above.contains(role.name) && std::ranges::none_of(above, is_between)) {
      children.push_back(other);
    }
  }
  std::vector<std::string> compatible;
  for (const Relation& relation : group.compatibilities) {
    if (const auto other = FarEnd(relation, role.name, whole)) compatible.push_back(*other);
  }
  std::vector<Term> links;
  for (const Relation& link : group.links) {
    if (const auto other = FarEnd(link, role.name, whole)) {
      links.push_back(
          Literal("link", link.type, *other, link.between_groups ? "inter_group" : "intra_group"));
    }
  }
  return Literal("role", role.name, children, std::vector(ancestors.begin(), ancestors.end()),
                 role.players.least, role.players.most, compatible, links);
}

Term DescribeGoal(GoalSpec::Index index, const SchemeSpec& scheme) {
  constexpr std::array kTypes = {"performance", "achievement", "maintenance"};
  const GoalSpec& goal = scheme.goals[index];
  std::vector<Term> subgoals;
  for (const GoalSpec::Index subgoal : goal.subgoals) {
    subgoals.push_back(DescribeGoal(subgoal, scheme));
  }
  std::vector<Term> arguments;
  for (const auto& [name, value] : goal.arguments) arguments.push_back(Term::String(name));
  const Term whole = Literal(
      "goal", goal.name, kTypes[static_cast<int>(goal.type)], Term::String(goal.description),
      goal.doers ? ToTerm(*goal.doers) : ToTerm("all"),
      Term::String(goal.time_limit.text.empty() ? "infinity" : goal.time_limit.text), arguments,
      goal.plan.empty() ? ToTerm("noplan") : Literal("plan", goal.plan, subgoals));
  if (goal.location.empty()) return whole;
  return Annotated(whole, {Literal("location", Term::String(goal.location))});
}

}  // namespace

std::vector<std::string> Specification::Roles() const {
  std::vector<std::string> roles;
  for (const auto& entry : ancestors) roles.push_back(entry.first);
  return roles;
}

bool Specification::IsA(const std::string& role, const std::string& other) const {
  const auto known = ancestors.find(role);
  return role == other || (known != ancestors.end() && known->second.contains(other));
}

std::vector<const GroupSpec*> Specification::Groups() const {
  std::vector<const GroupSpec*> all;
  if (group) Gather(*group, all);
  return all;
}

const GroupSpec* Specification::FindGroup(const std::string& type) const {
  const std::vector<const GroupSpec*> all = Groups();
  const auto found = std::ranges::find(all, type, &GroupSpec::name);
  return found != all.end() ? *found : nullptr;
}

bool Specification::AreCompatible(const GroupSpec& within, const std::string& one,
                                  const std::string& other) const {
  return IsA(one, other) || IsA(other, one) ||
         std::ranges::any_of(within.compatibilities, [&](const Relation& each) {
           return (IsA(one, each.from) && IsA(other, each.to)) ||
                  (IsA(other, each.from) && IsA(one, each.to));
         });
}

bool Specification::Allows(const std::string& role, const std::string& scheme,
                           const std::string& mission) const {
  return std::ranges::any_of(norms, [&](const Norm& norm) {
    return norm.scheme == scheme && norm.mission == mission && IsA(role, norm.role);
  });
}

std::string Specification::ManagementOf(const std::string& rule) const {
  auto found = management.find(rule);
  if (found == management.end()) found = management.find("default_management");
  return found != management.end() ? found->second : "fail";
}

Term Describe(const GroupSpec& group, const Specification& whole) {
  std::vector<Term> roles;
  for (const GroupSpec::Role& role : group.roles) roles.push_back(DescribeRole(role, group, whole));
  std::vector<Term> subgroups;
  for (const GroupSpec& each : group.subgroups) {
    subgroups.push_back(
        Literal("subgroup", each.instances.least, each.instances.most, Describe(each, whole)));
  }
  return Literal("group_specification", group.name, roles, subgroups,
                 DescribeProperties(group.properties));
}

Term Describe(const SchemeSpec& scheme) {
  std::vector<Term> missions;
  for (const MissionSpec& mission : scheme.missions) {
    std::vector<std::string> goals;
    for (const GoalSpec::Index goal : mission.goals) goals.push_back(scheme.goals[goal].name);
    missions.push_back(Literal("mission", mission.name, mission.players.least, mission.players.most,
                               goals, mission.preferred));
  }
  return Literal("scheme_specification", scheme.name, DescribeGoal(0, scheme), missions,
                 DescribeProperties(scheme.properties));
}

Term Describe(const Specification& whole) {
  std::vector<Term> schemes;
  for (const SchemeSpec& scheme : whole.schemes) schemes.push_back(Describe(scheme));
  std::vector<Term> norms;
  for (const Norm& norm : whole.norms) {
    norms.push_back(Literal("norm", norm.name, norm.role,
                            norm.obliges ? "obligation" : "permission",
                            norm.scheme + '.' + norm.mission));
  }
  return Literal("os", whole.name, whole.group ? Describe(*whole.group, whole) : ToTerm("no_group"),
                 schemes, norms);
}

}  // namespace tandem::organisation
