#include "agents/debugger/workspace_probe.h"

#include "agents/artifacts/keeper.h"
#include "agents/artifacts/stock/panel.h"
#include "agents/artifacts/stock/stock.h"
#include "agents/debugger/portraits.h"
#include "agents/logic/annotations.h"
#include "agents/organisation/boards/group_board.h"
#include "agents/organisation/boards/scheme_board.h"

namespace tandem::debugger {
namespace {

using artifacts::Site;
using organisation::Scheme;

constexpr int kMostPropertiesShown = 200;

static_assert(static_cast<int>(Scheme::State::kReleased) == observed::Scheme::Goal::RELEASED);

std::string KeyOf(artifacts::Id number) { return ToText(artifacts::IdTerm(number)); }

observed::Artifact PortrayArtifact(const Site& site) {
  observed::Artifact shown;
  shown.set_name(site.name);
  shown.set_workspace(site.workspace.path);
  shown.set_kind(site.kind);
  const std::set<Term>& properties = site.artifact->properties();
  for (const Term& property : properties) {
    if (shown.properties_size() == kMostPropertiesShown) break;
    shown.add_properties(Show(WithAnnotations(property, {})));
  }
  shown.set_more_properties(properties.size() - shown.properties_size());
  for (const auto& [agent, space] : site.observers) shown.add_observers(agent);
  if (const auto* panel = dynamic_cast<const artifacts::Panel*>(site.artifact.get())) {
    for (const auto& [name, label, value] : panel->controls()) {
      observed::Artifact::Control& control = *shown.add_controls();
      control.set_name(name);
      control.set_label(label);
      if (value) control.set_value(Printed(value));
    }
  }
  return shown;
}

observed::Post PortrayPost(const std::string& name, organisation::Cardinality count,
                           const std::set<std::string>& players) {
  observed::Post post;
  post.set_name(name);
  post.set_least(count.least);
  if (count.most != organisation::Cardinality::kUnbounded) post.set_most(count.most);
  for (const std::string& player : players) post.add_players(player);
  return post;
}

observed::Group PortrayGroup(const organisation::GroupBoard& board) {
  observed::Group shown;
  shown.set_name(board.name());
  shown.set_type(board.spec().name);
  shown.set_well_formed(board.IsWellFormed());
  shown.set_parent(board.parent());
  auto players = board.players();
  for (const auto& role : board.spec().roles) {
    *shown.add_roles() = PortrayPost(role.name, role.players, players[role.name]);
  }
  for (const std::string& scheme : board.schemes()) shown.add_schemes(scheme);
  return shown;
}

observed::Scheme PortrayScheme(const std::string& name, const Scheme& scheme) {
  observed::Scheme shown;
  shown.set_name(name);
  shown.set_type(scheme.spec().name);
  shown.set_well_formed(scheme.IsWellFormed());
  for (const organisation::GoalSpec& spec : scheme.spec().goals) {
    const Scheme::Goal index = shown.goals_size();
    observed::Scheme::Goal& goal = *shown.add_goals();
    goal.set_name(spec.name);
    if (spec.parent) goal.set_depth(shown.goals(static_cast<int>(*spec.parent)).depth() + 1);
    goal.set_state(static_cast<observed::Scheme::Goal::State>(scheme.StateOf(index)));
    goal.set_plan(spec.plan);
    goal.set_description(spec.description);
    for (const std::string& agent : scheme.CommittedTo(index)) goal.add_committed(agent);
    for (const std::string& agent : scheme.DoneBy(index)) goal.add_done_by(agent);
  }
  for (const organisation::MissionSpec& mission : scheme.spec().missions) {
    *shown.add_missions() = PortrayPost(mission.name, mission.players, scheme.PlayersOf(mission));
  }
  return shown;
}

// Gives the keys of its obligations.
std::set<std::string> PublishSite(const Site& site, Publisher& publisher) {
  const std::string key = KeyOf(site.number);
  publisher.Set("", key, PortrayArtifact(site));
  const Artifact* artifact = site.artifact.get();
  if (const auto* group = dynamic_cast<const organisation::GroupBoard*>(artifact)) {
    publisher.Set("", key, PortrayGroup(*group));
  }
  if (const auto* board = dynamic_cast<const organisation::SchemeBoard*>(artifact);
      board != nullptr && board->scheme() != nullptr) {
    publisher.Set("", key, PortrayScheme(site.name, *board->scheme()));
  }
  std::set<std::string> keys;
  const auto* board = dynamic_cast<const organisation::Board*>(artifact);
  if (board == nullptr) return keys;
  for (const auto& [whose, open] : board->duties()) {
    if (!open.duty.is_binding || open.has_lapsed) continue;
    observed::Obligation shown;
    shown.set_agent(open.duty.agent);
    shown.set_aim(Show(open.duty.aim));
    if (open.deadline != kNever) shown.set_deadline(open.deadline.count());
    publisher.Set("", *keys.insert(key + ' ' + shown.agent() + ' ' + shown.aim()).first, shown);
  }
  return keys;
}

}  // namespace

void WorkspaceProbe::Flush(const Scheduler& scheduler, Publisher& publisher) {
  artifacts::Keeper* keeper = artifacts::Keeper::Of(scheduler);
  if (keeper == nullptr || keeper->workspaces().revision() == revision_) return;
  const std::map<artifacts::Id, Site>& sites = keeper->workspaces().sites();
  const auto replace = [&](std::set<std::string>& obligations, std::set<std::string> present) {
    for (const std::string& key : std::exchange(obligations, std::move(present))) {
      if (!obligations.contains(key)) publisher.Unset<observed::Obligation>("", key);
    }
  };
  for (auto entry = shown_.begin(); entry != shown_.end();) {
    if (sites.contains(entry->first)) {
      ++entry;
      continue;
    }
    replace(entry->second, {});
    publisher.Unset<observed::Artifact>("", KeyOf(entry->first));
    publisher.Unset<observed::Group>("", KeyOf(entry->first));
    publisher.Unset<observed::Scheme>("", KeyOf(entry->first));
    entry = shown_.erase(entry);
  }
  for (const auto& [number, site] : sites) {
    if (site.revision <= revision_ || artifacts::IsFurniture(site.name)) continue;
    replace(shown_[number], PublishSite(site, publisher));
  }
  revision_ = keeper->workspaces().revision();
}

void ApplyInput(const observed::Edit::Input& input, const Agent& keeper, Publisher& publisher) {
  artifacts::Keeper* kept = artifacts::Keeper::Of(keeper.scheduler());
  if (kept == nullptr) return;
  const Term control = Term::String(input.control());
  const Term operation = input.has_text() ? Literal("enter", control, Term::String(input.text()))
                                          : Literal("press", control);
  const Outcome outcome =
      kept->Perform(Annotated(operation, {Literal("artifact_id", Term::String(input.artifact()))}));
  if (!outcome) publisher.Refuse("", input.control(), outcome.failure().message + '.');
}

}  // namespace tandem::debugger
