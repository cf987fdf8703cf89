#include "agents/organisation/boards/normative_board.h"

#include "agents/logic/annotations.h"
#include "agents/logic/solver.h"
#include "agents/logic/variables.h"
#include "agents/organisation/boards/group_board.h"
#include "agents/organisation/boards/scheme_board.h"

namespace tandem::organisation {
namespace {

constexpr std::uint64_t kMostStepsOfACondition = 100'000;

bool HasRoom(const MissionSpec& mission, const Scheme& scheme) {
  return scheme.HasWorkLeft(mission) &&
         std::cmp_less(scheme.PlayersOf(mission).size(), mission.players.most);
}

bool IsShort(const MissionSpec& mission, const Scheme& scheme) {
  return std::cmp_less(scheme.PlayersOf(mission).size(), mission.players.least);
}

}  // namespace

NormativeBoard::NormativeBoard() {
  AddOperation("addFact", &NormativeBoard::AddFact);
  AddOperation("removeFact", &NormativeBoard::RemoveFact);
  AddOperation("load", &NormativeBoard::Load);
}

void NormativeBoard::Open(std::string group, std::string scheme,
                          std::shared_ptr<Specification> whole) {
  set_specification(std::move(whole));
  group_ = std::move(group);
  scheme_ = std::move(scheme);
}

void NormativeBoard::AddFact(const Term& fact) {
  if (!fact.is_literal() || !fact.is_ground()) throw LogicError("a fact is a ground literal");
  facts_.insert(fact);
  Refresh();
}

void NormativeBoard::RemoveFact(const Term& pattern) {
  std::erase_if(facts_, [&](const Term& fact) { return CanUnify(pattern, fact); });
  Refresh();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): an operation is a member.
Outcome NormativeBoard::Load(const Term& /*program*/) {
  return Failed("Tandem does not run NPL norms yet");
}

void NormativeBoard::Refresh() {
  const auto* group = Neighbour<GroupBoard>(group_);
  const auto* board = Neighbour<SchemeBoard>(scheme_);
  if (group == nullptr || board == nullptr) return;
  const Scheme& scheme = *board->scheme();
  Review([&](const Duty& duty) { return StandingOf(duty, *group, scheme); });
  for (const MissionSpec& mission : scheme.spec().missions) {
    if (HasRoom(mission, scheme)) ImposeMission(mission, *group, scheme);
  }
  Show({});
}

// In the words of Moise's own norms.
void NormativeBoard::AddStateOf(const Scheme& scheme, KnowledgeBase& known) const {
  known.Add(Literal("scheme_id", scheme_));
  known.Add(Literal("responsible", group_, scheme_));
  if (scheme.IsWellFormed()) known.Add(Literal("well_formed", scheme_));
  for (const MissionSpec& mission : scheme.spec().missions) {
    known.Add(Literal("mplayers", mission.name, scheme_, scheme.PlayersOf(mission).size()));
    if (scheme.IsAccomplished(mission))
      known.Add(Literal("mission_accomplished", scheme_, mission.name));
    for (const std::string& agent : scheme.PlayersOf(mission)) {
      known.Add(Literal("committed", agent, mission.name, scheme_));
    }
  }
  for (Scheme::Goal goal = 0; goal < scheme.spec().goals.size(); ++goal) {
    const std::string& name = scheme.spec().goals[goal].name;
    if (scheme.IsSatisfied(goal)) known.Add(Literal("satisfied", scheme_, name));
    if (scheme.HasComeUp(goal)) known.Add(Literal("enabled", scheme_, name));
    for (const std::string& agent : scheme.DoneBy(goal))
      known.Add(Literal("done", scheme_, name, agent));
  }
}

// A condition is about the board's facts, and the properties of the group and of the scheme.
bool NormativeBoard::Applies(const Norm& norm, const std::string& agent) const {
  if (!norm.condition) return true;
  KnowledgeBase known;
  for (const Term& fact : facts_) known.Add(fact);
  for (const std::string& board : {group_, scheme_}) {
    for (const Term& property : Neighbour<Board>(board)->properties()) known.Add(property);
  }
  AddStateOf(*Neighbour<SchemeBoard>(scheme_)->scheme(), known);
  Solver solver(known);
  solver.set_budget(kMostStepsOfACondition);
  const Term formula = Term::Variable();
  try {
    return solver.bindings().Unify(Rename(norm.condition),
                                   Literal("norm", agent, group_, scheme_, formula)) &&
           solver.Prove(solver.bindings().Show(formula, 0), 0);
  } catch (const LogicError& error) {
    host().Warn("the condition of " + norm.name + " counts as false: " + error.what());
    return false;
  }
}

// Where a player has been lost, those who were only permitted are obliged too.
const Norm* NormativeBoard::FindObligation(const std::string& agent, const MissionSpec& mission,
                                           const GroupBoard& group, const Scheme& scheme) const {
  for (const Norm& norm : specification().norms) {
    if (norm.scheme != scheme.spec().name || norm.mission != mission.name) continue;
    const bool is_needed = scheme.HasVacancy(mission) || (norm.obliges && IsShort(mission, scheme));
    if (is_needed && group.Plays(agent, norm.role) && Applies(norm, agent)) return &norm;
  }
  return nullptr;
}

void NormativeBoard::ImposeMission(const MissionSpec& mission, const GroupBoard& group,
                                   const Scheme& scheme) {
  for (const Norm& permission : specification().norms) {
    if (permission.scheme != scheme.spec().name || permission.mission != mission.name) continue;
    for (const std::string& agent : group.PlayersOf(permission.role)) {
      if (scheme.PlayersOf(mission).contains(agent) || !Applies(permission, agent)) continue;
      const Norm* obligation = FindObligation(agent, mission, group, scheme);
      const Norm& norm = obligation != nullptr ? *obligation : permission;
      const bool takes_over = obligation != nullptr && scheme.IsWellFormed();
      Impose(
          {agent, Literal("committed", agent, mission.name, scheme_),
           obligation == nullptr ? Literal("responsible", group_, scheme_)
           : takes_over          ? Literal("vacant", mission.name, scheme_)
                                 : Literal("not", Literal("well_formed", scheme_)),
           NormOf(norm.name, {{"A", agent}, {"M", mission.name}, {"S", scheme_}, {"Gr", group_}}),
           norm.time_limit.duration, obligation != nullptr});
    }
  }
}

Board::Standing NormativeBoard::StandingOf(const Duty& duty, const GroupBoard& group,
                                           const Scheme& scheme) const {
  const MissionSpec& mission = *FindNamed(scheme.spec().missions, duty.aim[1].functor().name());
  if (scheme.PlayersOf(mission).contains(duty.agent)) return Standing::kFulfilled;
  const auto holds = [&](const Norm& norm) {
    return Term::Atom(norm.name) == duty.norm[0] && group.Plays(duty.agent, norm.role) &&
           Applies(norm, duty.agent);
  };
  if (!HasRoom(mission, scheme) || std::ranges::none_of(specification().norms, holds)) {
    return Standing::kVoid;
  }
  // As in Moise, an obligation lasts until the whole scheme is well formed.
  const bool is_needed = FindObligation(duty.agent, mission, group, scheme) != nullptr;
  const bool stands = duty.is_binding ? is_needed || !scheme.IsWellFormed() : !is_needed;
  return stands ? Standing::kOpen : Standing::kVoid;
}

}  // namespace tandem::organisation
