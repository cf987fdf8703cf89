#include "agents/organisation/boards/group_board.h"

#include <fmt/format.h>

#include "agents/organisation/boards/scheme_board.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::organisation {

GroupBoard::GroupBoard() {
  AddOperation("init", &GroupBoard::Init);
  AddOperation("adoptRole", &GroupBoard::AdoptRole);
  AddOperation("leaveRole", &GroupBoard::LeaveRole);
  AddOperation("addScheme", &GroupBoard::AddScheme);
  AddOperation("addSchemeWhenFormationOk", &GroupBoard::AddSchemeWhenFormed);
  AddOperation("removeScheme", &GroupBoard::RemoveScheme);
  AddOperation("setParentGroup", &GroupBoard::SetParent);
  AddOperation("addRole", &GroupBoard::AddRole);
  AddOperation("setCardinality", &GroupBoard::SetCardinality);
}

void GroupBoard::Init(const std::string& file, const std::string& type) {
  LoadSpecification(file);
  Open(type);
}

void GroupBoard::Open(const std::string& type) {
  const GroupSpec* spec = specification().FindGroup(type);
  if (spec == nullptr) throw LogicError(specification().name + " has no group " + type);
  spec_ = *spec;
  description_ = Describe(spec_, specification());
  roles_ = site().all.AddRoles(std::bind_front(&GroupBoard::Plays, this));
  Refresh();
}

void GroupBoard::Refresh() {
  std::set<Term> wanted = {Literal("specification", description_),
                           Literal("formationStatus", IsWellFormed() ? "ok" : "nok"),
                           Literal("schemes", schemes_), Literal("subgroups", subgroups_),
                           Literal("parentGroup", parent_.empty() ? "root" : parent_)};
  for (const auto& [role, agents] : players_) {
    for (const std::string& agent : agents) wanted.insert(Literal("play", agent, role, name()));
  }
  Show(std::move(wanted));
}

// To all that depends on who plays what.
void GroupBoard::Propagate() {
  if (IsWellFormed()) {
    for (const std::string& scheme : std::exchange(schemes_to_come_, {})) TakeOn(scheme);
  }
  Refresh();
  for (const std::string& scheme : schemes_) Neighbour<SchemeBoard>(scheme)->Refresh();
  if (GroupBoard* parent = Neighbour<GroupBoard>(parent_)) parent->Propagate();
}

std::size_t GroupBoard::CountSubgroups(const std::string& type) const {
  return std::ranges::count(subgroups_, type, [this](const std::string& subgroup) {
    return Neighbour<GroupBoard>(subgroup)->spec_.name;
  });
}

bool GroupBoard::IsWellFormed() const {
  const auto is_manned = [this](const GroupSpec::Role& role) {
    return role.players.Admits(players_.contains(role.name) ? players_.at(role.name).size() : 0);
  };
  const auto is_present = [this](const GroupSpec& type) {
    return type.instances.Admits(CountSubgroups(type.name));
  };
  const auto is_formed = [this](const std::string& subgroup) {
    return Neighbour<GroupBoard>(subgroup)->IsWellFormed();
  };
  return std::ranges::all_of(spec_.roles, is_manned) &&
         std::ranges::all_of(spec_.subgroups, is_present) &&
         std::ranges::all_of(subgroups_, is_formed);
}

std::set<std::string> GroupBoard::PlayersOf(const std::string& role) const {
  std::set<std::string> all;
  for (const auto& [played, agents] : players_) {
    if (specification().IsA(played, role)) all.insert(agents.begin(), agents.end());
  }
  return all;
}

bool GroupBoard::Plays(const std::string& agent, const std::string& role) const {
  return std::ranges::any_of(players_, [&](const auto& played) {
    return played.second.contains(agent) && specification().IsA(played.first, role);
  });
}

Outcome GroupBoard::CheckAppointment(const std::string& agent, const std::string& role) {
  const GroupSpec::Role* known = FindNamed(spec_.roles, role);
  if (known == nullptr) {
    return Breach(Literal("role_in_group", agent, role, name()),
                  fmt::format("{} has no role {}", name(), role));
  }
  if (const std::size_t count = players_[role].size() + 1;
      std::cmp_greater(count, known->players.most)) {
    Outcome outcome =
        Breach(Literal("role_cardinality", role, name(), count, known->players.most),
               fmt::format("{} takes at most {} as {}", name(), known->players.most, role));
    if (!outcome) return outcome;
  }
  for (const auto& [other, agents] : players_) {
    if (!agents.contains(agent) || specification().AreCompatible(spec_, role, other)) continue;
    return Breach(
        Literal("role_compatibility", std::min(role, other), std::max(role, other), name()),
        fmt::format("{} plays {}, which is not compatible with {}", agent, other, role));
  }
  return true;
}

Outcome GroupBoard::Appoint(const std::string& agent, const std::string& role) {
  if (players_.contains(role) && players_.at(role).contains(agent)) return true;
  Outcome allowed = CheckAppointment(agent, role);
  if (!allowed) return allowed;
  players_[role].insert(agent);
  Propagate();
  return true;
}

// Of the group as it would be without the role.
Outcome GroupBoard::CheckDeparture(const std::string& agent) {
  for (const std::string& scheme : schemes_) {
    Outcome outcome = Neighbour<SchemeBoard>(scheme)->CheckPermissions(agent);
    if (!outcome) return outcome;
  }
  return true;
}

Outcome GroupBoard::Discharge(const std::string& agent, const std::string& role) {
  const bool was_formed = IsWellFormed();
  if (!players_.contains(role) || players_.at(role).erase(agent) == 0) return true;
  Outcome allowed = true;
  if (was_formed && !schemes_.empty() && !IsWellFormed()) {
    allowed = Breach(Literal("well_formed_responsible", name()),
                     fmt::format("{} has a scheme, and cannot do without its {}", name(), role));
  }
  if (allowed) allowed = CheckDeparture(agent);
  if (!allowed) players_.at(role).insert(agent);
  Propagate();
  return allowed;
}

// No rule can keep one who has gone.
void GroupBoard::OnLeave(const std::string& agent) {
  std::size_t roles = 0;
  for (auto& [role, agents] : players_) roles += agents.erase(agent);
  if (roles > 0) Propagate();
}

Outcome GroupBoard::RequireScheme(const std::string& scheme) const {
  if (Neighbour<SchemeBoard>(scheme) != nullptr) return true;
  return Failed("there is no scheme " + scheme + " in " + site().workspace.path);
}

Outcome GroupBoard::AddScheme(const std::string& scheme) {
  Outcome allowed = RequireScheme(scheme);
  if (allowed && !IsWellFormed()) {
    allowed = Breach(Literal("well_formed_responsible", name()), name() + " is not well formed");
  }
  if (allowed) TakeOn(scheme);
  return allowed;
}

Outcome GroupBoard::AddSchemeWhenFormed(const std::string& scheme) {
  if (Outcome known = RequireScheme(scheme); !known) return known;
  schemes_to_come_.push_back(scheme);
  Propagate();
  return true;
}

void GroupBoard::TakeOn(const std::string& scheme) {
  SchemeBoard* board = Neighbour<SchemeBoard>(scheme);
  if (board == nullptr || std::ranges::count(schemes_, scheme) > 0) return;
  board->AddGroup(name());
  schemes_.push_back(scheme);
  for (const std::string& subgroup : subgroups_) Neighbour<GroupBoard>(subgroup)->TakeOn(scheme);
  Refresh();
}

Outcome GroupBoard::RemoveScheme(const std::string& scheme) {
  if (std::ranges::count(schemes_, scheme) == 0) {
    return Failed(name() + " is not responsible for " + scheme);
  }
  Outcome outcome = Neighbour<SchemeBoard>(scheme)->RemoveGroup(name(), /*is_forced=*/false);
  if (outcome) ForgetScheme(scheme);
  return outcome;
}

void GroupBoard::ForgetScheme(const std::string& scheme) {
  std::erase(schemes_, scheme);
  Refresh();
}

Outcome GroupBoard::SetParent(const std::string& parent) {
  GroupBoard* board = Neighbour<GroupBoard>(parent);
  if (board == nullptr) return Failed("there is no group " + parent);
  if (parent == parent_) return true;
  if (!parent_.empty()) return Failed(name() + " is already a subgroup of " + parent_);
  for (const GroupBoard* above = board; above != nullptr;
       above = Neighbour<GroupBoard>(above->parent_)) {
    if (above == this) return Failed(name() + " cannot be a subgroup of itself");
  }
  Outcome allowed = true;
  const std::size_t count = board->CountSubgroups(spec_.name) + 1;
  if (const GroupSpec* place = FindNamed(board->spec_.subgroups, spec_.name); place == nullptr) {
    allowed = Breach(Literal("subgroup_in_group", name(), spec_.name, parent),
                     fmt::format("{} has no subgroups of the type {}", parent, spec_.name));
  } else if (const int most = place->instances.most; std::cmp_greater(count, most)) {
    allowed = Breach(Literal("subgroup_cardinality", spec_.name, parent, count, most),
                     fmt::format("{} takes at most {} of the type {}", parent, most, spec_.name));
  }
  if (!allowed) return allowed;
  parent_ = parent;
  board->subgroups_.push_back(name());
  for (const std::string& scheme : board->schemes_) TakeOn(scheme);
  Propagate();
  return true;
}

Outcome GroupBoard::AddRole(const std::string& role) {
  Outcome allowed = RequireOwner("addRole");
  if (!allowed || FindNamed(spec_.roles, role) != nullptr) return allowed;
  shared_specification()->ancestors[role].insert(Specification::kRootRole);
  spec_.roles.push_back({role});
  description_ = Describe(spec_, specification());
  Propagate();
  return true;
}

Outcome GroupBoard::SetCardinality(const std::string& element, const std::string& which, int least,
                                   int most) {
  if (Outcome allowed = RequireOwner("setCardinality"); !allowed) return allowed;
  GroupSpec::Role* role = element == "role" ? FindNamed(spec_.roles, which) : nullptr;
  GroupSpec* subgroup = element == "group" ? FindNamed(spec_.subgroups, which) : nullptr;
  if (role == nullptr && subgroup == nullptr) {
    return Failed(fmt::format("{} has no {} {}", name(), element, which));
  }
  if (least < 0 || most < least) return Failed("a cardinality needs 0 <= least <= most");
  (role != nullptr ? role->players : subgroup->instances) = {least, most};
  description_ = Describe(spec_, specification());
  Propagate();
  return true;
}

std::optional<Outcome> GroupBoard::Administer(const Term& command) {
  if (IsLiteral(command, "adoptRole", 2)) return Appoint(ToText(command[0]), ToText(command[1]));
  if (IsLiteral(command, "leaveRole", 2)) return Discharge(ToText(command[0]), ToText(command[1]));
  if (!IsLiteral(command, "setCardinality", 4)) return std::nullopt;
  Cardinality given;
  internal::Read(command[2], given.least);
  internal::Read(command[3], given.most);
  return SetCardinality(ToText(command[0]), ToText(command[1]), given.least, given.most);
}

void GroupBoard::Withdraw() {
  roles_ = {};
  for (const std::string& scheme : std::exchange(schemes_, {})) {
    static_cast<void>(Neighbour<SchemeBoard>(scheme)->RemoveGroup(name(), /*is_forced=*/true));
  }
  for (const std::string& subgroup : subgroups_) {
    GroupBoard& board = *Neighbour<GroupBoard>(subgroup);
    board.parent_.clear();
    board.Refresh();
  }
  if (GroupBoard* parent = Neighbour<GroupBoard>(parent_)) {
    std::erase(parent->subgroups_, name());
    parent->Propagate();
  }
}

}  // namespace tandem::organisation
