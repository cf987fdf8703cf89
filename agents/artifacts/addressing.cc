#include "agents/artifacts/addressing.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/artifacts/stock/stock.h"
#include "agents/logic/annotations.h"

namespace tandem::artifacts {
namespace {

std::string Quoted(const Term& term) { return Abbreviate(term, Failure::kLongestQuote); }

const Term* EitherAnnotation(const Term& action, Symbol one, Symbol other) {
  const Term* found = FindAnnotation(action, one);
  return found != nullptr ? found : FindAnnotation(action, other);
}

void RequireMembership(Workspaces& all, const std::string& agent, const Workspace& workspace) {
  if (agent.empty() || std::ranges::count(all.GuestOf(agent).joined, &workspace) > 0) return;
  throw LogicError(agent + " has not joined the workspace " + workspace.path);
}

// Null if the action names none.
Workspace* NamedWorkspace(Workspaces& all, const std::string& agent, const Term& action) {
  const Term* given = EitherAnnotation(action, "wid"_sym, "wsp"_sym);
  if (given == nullptr) return nullptr;
  Workspace* workspace = all.FindWorkspace(NumberOf(*given));
  if (workspace == nullptr) workspace = all.FindWorkspace(ToText(*given));
  for (Workspace* joined : all.GuestOf(agent).joined) {
    if (workspace == nullptr && joined->name() == ToText(*given)) workspace = joined;
  }
  if (workspace == nullptr) {
    throw LogicError(agent + " has joined no workspace " + Quoted(*given));
  }
  RequireMembership(all, agent, *workspace);
  return workspace;
}

Site* FindObserved(Workspaces& all, const std::string& agent, const Term& action,
                   const Workspace* within) {
  for (const auto& [site, space] : all.GuestOf(agent).focused) {
    if (space == action.functor().space() && (within == nullptr || &site->workspace == within) &&
        Workspaces::FindOperation(*site, action) != nullptr) {
      return site;
    }
  }
  return nullptr;
}

// As in CArtAgO, one that the agent has made comes first.
Site* FindOffer(Workspaces& all, const std::string& agent, const Term& action,
                const Workspace& workspace) {
  const std::string name(action.functor().local());
  for (const std::string& creator : {agent, std::string()}) {
    for (auto offer = workspace.offers.lower_bound({name, creator, 0});
         offer != workspace.offers.end() && get<0>(*offer) == name && get<1>(*offer) == creator;
         ++offer) {
      Site* site = all.FindSite(get<2>(*offer));
      if (Workspaces::FindOperation(*site, action) != nullptr) return site;
    }
  }
  return nullptr;
}

// In the order that they are searched.
std::vector<Workspace*> Whereabouts(Workspaces& all, const std::string& agent, Id current) {
  const std::vector<Workspace*>& joined = all.GuestOf(agent).joined;
  std::vector<Workspace*> places(joined.rbegin(), joined.rend());
  std::ranges::stable_partition(places, [&](Workspace* each) { return each->number == current; });
  return places;
}

}  // namespace

Site& RequireSite(Workspaces& all, const std::string& agent, const Term& id) {
  Site* site = all.FindSite(NumberOf(id));
  if (site == nullptr) {
    throw LogicError(NumberOf(id) != 0 ? "the artifact " + Quoted(id) + " is no more"
                                       : Quoted(id) +
                                             " is not an artifact's identifier, which makeArtifact "
                                             "and lookupArtifact give");
  }
  RequireMembership(all, agent, site->workspace);
  return *site;
}

Site* FindTarget(Workspaces& all, const std::string& agent, const Term& action, Id current) {
  const auto if_able = [&](Site& site) {
    return Workspaces::FindOperation(site, action) != nullptr ? &site : nullptr;
  };
  if (const Term* id = EitherAnnotation(action, "artifact_id"_sym, "aid"_sym)) {
    return if_able(RequireSite(all, agent, *id));
  }
  Workspace* named = NamedWorkspace(all, agent, action);
  const std::vector<Workspace*> places =
      named != nullptr ? std::vector{named} : Whereabouts(all, agent, current);
  if (const Term* name = EitherAnnotation(action, "artifact_name"_sym, "art"_sym)) {
    for (const Workspace* place : places) {
      if (Site* site = place->Find(ToText(*name))) return if_able(*site);
    }
    if (named != nullptr) {
      throw LogicError("there is no artifact " + Quoted(*name) + " in " + named->path);
    }
  }
  if (Site* own = if_able(*places.front()->Find(kOwnArtifact))) return own;
  if (Site* observed = FindObserved(all, agent, action, named)) return observed;
  for (const Workspace* place : places) {
    if (Site* site = FindOffer(all, agent, action, *place)) return site;
  }
  return nullptr;
}

std::optional<Failure> Objection(const Site& site, const std::string& agent, const Term& action) {
  const std::string_view operation = action.functor().local();
  std::vector<std::string> roles;
  for (const Restriction& rule : site.workspace.restrictions) {
    if (rule.operation != operation || (!rule.artifact.empty() && rule.artifact != site.name)) {
      continue;
    }
    if (agent.empty() || site.all.Plays(agent, rule.role)) return std::nullopt;
    roles.push_back(rule.role);
  }
  if (roles.empty()) return std::nullopt;
  return OperationFailure(fmt::format("only a player of {} may do {} on {}",
                                      fmt::join(roles, " or "), operation, site.name),
                          Literal("forbidden", operation, roles));
}

}  // namespace tandem::artifacts
