#include "agents/artifacts/workspaces.h"

#include <algorithm>
#include <charconv>

#include "agents/artifacts/stock/stock.h"
#include "agents/logic/annotations.h"

namespace tandem::artifacts {
namespace {

constexpr std::string_view kIdPrefix = "cobj_";

Term InSpace(const Term& literal, const std::string& space) {
  if (space == Symbol::kDefaultSpace) return literal;
  return Term::Structure(literal.functor().In(space), literal.args(), literal.annotations());
}

Term Percept(const Site& site, const Term& literal, Symbol type) {
  std::vector<Term> marks = site.marks;
  marks.push_back(Term::Structure("percept_type"_sym, std::array{Term::Atom(type)}));
  return Annotated(literal, std::move(marks));
}

Term Item(Symbol verb, const Term& percept, const std::string& space) {
  return Term::Structure(verb, std::array{InSpace(percept, space)});
}

Term Membership(const Workspace& workspace) {
  return WithSource(Literal("joinedWsp", IdTerm(workspace.number), workspace.name(),
                            Term::String(workspace.path)),
                    "percept");
}

Term Focusing(const Site& site) {
  const Workspace& workspace = site.workspace;
  return WithSource(
      Literal("focusing", site.id, site.name, Term::String(site.kind), IdTerm(workspace.number),
              workspace.name(), Term::String(workspace.path)),
      "percept");
}

}  // namespace

Term IdTerm(Id number) { return Term::Atom(std::string(kIdPrefix) + std::to_string(number)); }

Id NumberOf(const Term& id) {
  if (!id.is_atom() && !id.is_string()) return 0;
  const std::string_view text = id.is_atom() ? id.functor().local() : id.string();
  Id number = 0;
  if (text.starts_with(kIdPrefix)) {
    std::from_chars(text.data() + kIdPrefix.size(), text.data() + text.size(), number);
  }
  return number;
}

Failure OperationFailure(std::string message, const Term& reason) {
  Failure failure("action_failed", std::move(message));
  if (reason) failure.annotations = {Literal("env_failure_reason", reason)};
  return failure;
}

Site* Workspace::Find(const std::string& artifact) const {
  const auto found = artifacts.find(artifact);
  return found != artifacts.end() ? found->second : nullptr;
}

Workspaces::Workspaces(Agent& host, const ArtifactClasses& classes, agentspeak::SourceFinder find)
    : host_(host), classes_(classes), find_(std::move(find)) {
  AddWorkspace(kRoot);
}

// Operations refer to their artifacts.
Workspaces::~Workspaces() { runner_.Clear(); }

Site* Workspaces::FindSite(Id number) {
  const auto found = sites_.find(number);
  return found != sites_.end() ? &found->second : nullptr;
}

Workspace* Workspaces::FindWorkspace(Id number) {
  const auto found = workspaces_.find(number);
  return found != workspaces_.end() ? &found->second : nullptr;
}

Workspace* Workspaces::FindWorkspace(const std::string& path) {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? found->second : nullptr;
}

const internal::Operation* Workspaces::FindOperation(const Site& site, const Term& action) {
  for (const internal::Operation& operation : site.artifact->operations_) {
    if (operation.name.name() == action.functor().local() && operation.Takes(action.arity())) {
      return &operation;
    }
  }
  return nullptr;
}

Workspace& Workspaces::AddWorkspace(const std::string& path) {
  if (by_path_.contains(path)) throw LogicError("there is already a workspace " + path);
  const Id number = ++last_number_;
  Workspace& workspace = workspaces_[number] = {number, path, runner_.caller().agent};
  by_path_[path] = &workspace;
  Furnish(*this, workspace);
  return workspace;
}

Site& Workspaces::Place(Workspace& workspace, const std::string& name, const std::string& kind,
                        std::unique_ptr<Artifact> artifact) {
  if (workspace.artifacts.contains(name)) {
    throw LogicError("there is already an artifact " + name + " in " + workspace.path);
  }
  if (name.empty()) throw LogicError("an artifact needs a name");
  if (sites_.size() == kMostArtifacts) {
    throw LogicError("a run has at most " + std::to_string(kMostArtifacts) + " artifacts");
  }
  const Id number = ++last_number_;
  Site& site = sites_
                   .emplace(number, Site{*this, workspace, number, IdTerm(number), name, kind,
                                         runner_.caller().agent, std::move(artifact)})
                   .first->second;
  site.marks = {Literal("source", "percept"), Literal("artifact_id", site.id),
                Literal("artifact_name", name),
                Literal("workspace", Term::String(workspace.path), IdTerm(workspace.number))};
  site.artifact->site_ = workspace.artifacts[name] = &site;
  for (const internal::Operation& operation : site.artifact->operations_) {
    workspace.offers.emplace(operation.name.name(), site.creator, number);
    workspace.offers.emplace(operation.name.name(), "", number);
  }
  Revise(site);
  runner_.Stir(workspace.artifacts.at(kOwnArtifact)->number);  // Somebody may be waiting for it.
  return site;
}

void Workspaces::Dispose(Site& site) {
  Workspace& workspace = site.workspace;
  if (workspace.Find(site.name) != &site) return;
  workspace.artifacts.erase(site.name);
  for (const internal::Operation& operation : site.artifact->operations_) {
    workspace.offers.erase({operation.name.name(), site.creator, site.number});
    workspace.offers.erase({operation.name.name(), "", site.number});
  }
  disposed_.push_back(sites_.extract(site.number));
  ++revision_;
  site.artifact->OnDispose();
  for (const auto& [agent, space] : std::set(site.observers)) StopFocus({agent, space}, site);
  runner_.FailAll(site.number, OperationFailure(site.name + " has been disposed of"));
}

Workspaces::Guest& Workspaces::GuestOf(const std::string& agent) {
  const auto [guest, is_new] = guests_.try_emplace(agent);
  if (is_new) Join(agent, *by_path_.at(kRoot));
  return guest->second;
}

void Workspaces::Join(const std::string& agent, Workspace& workspace) {
  std::vector<Workspace*>& joined = GuestOf(agent).joined;
  if (std::erase(joined, &workspace) == 0) Tell(agent, Literal("add", Membership(workspace)));
  joined.push_back(&workspace);
}

void Workspaces::Quit(const std::string& agent, Workspace& workspace) {
  Guest& guest = GuestOf(agent);
  if (std::erase(guest.joined, &workspace) == 0) return;
  for (const auto& [site, space] : std::list(guest.focused)) {
    if (&site->workspace == &workspace) StopFocus({agent, space}, *site);
  }
  Tell(agent, Literal("remove", Membership(workspace)));
  // One may dispose of another.
  for (const auto& [name, site] : std::map(workspace.artifacts)) {
    if (workspace.Find(name) == site) site->artifact->OnLeave(agent);
    runner_.Stir(site->number);
  }
}

void Workspaces::Forget(const std::string& agent) {
  if (!guests_.contains(agent)) return;
  for (Workspace* workspace : std::vector(guests_.at(agent).joined)) Quit(agent, *workspace);
  guests_.erase(agent);
}

void Workspaces::Focus(const Caller& caller, Site& site) {
  Commit();
  if (!site.observers.emplace(caller.agent, caller.space).second) return;
  GuestOf(caller.agent).focused.emplace_back(&site, caller.space);
  Notify(caller.agent, site, caller.space, "add"_sym);
}

void Workspaces::StopFocus(const Caller& caller, Site& site) {
  Commit();
  if (site.observers.erase({caller.agent, caller.space}) == 0) return;
  GuestOf(caller.agent).focused.remove({&site, caller.space});
  Notify(caller.agent, site, caller.space, "remove"_sym);
}

// Of all that focusing on the artifact makes an agent believe.
void Workspaces::Notify(const std::string& agent, Site& site, const std::string& space,
                        Symbol verb) {
  Revise(site);
  Tell(agent, Item(verb, Focusing(site), space));
  for (const Term& property : site.artifact->properties_) {
    Tell(agent, Item(verb, Percept(site, property, "obs_prop"_sym), space));
  }
}

bool Workspaces::Plays(const std::string& agent, const std::string& role) const {
  return std::ranges::any_of(roles_, [&](const RoleTest& plays) { return plays(agent, role); });
}

Runner::RunId Workspaces::Start(Site& site, const Term& action, Caller caller, Done on_done) {
  const internal::Operation* operation = FindOperation(site, action);
  if (operation == nullptr) {
    throw LogicError(site.name + " has no operation " + std::string(action.functor().local()) +
                     '/' + std::to_string(action.arity()));
  }
  const auto arguments =
      std::make_shared<std::vector<Term>>(action.args().begin(), action.args().end());
  return runner_.Start(site.number, std::move(caller), operation->run(*arguments),
                       [arguments, on_done = std::move(on_done)](const Outcome& outcome) {
                         on_done(outcome, *arguments);
                       });
}

Task<Outcome> Workspaces::Call(Id target, Term& action) {
  Site* site = FindSite(target);
  if (site == nullptr) co_return OperationFailure("a linked artifact has been disposed of");
  std::optional<Outcome> result;
  const Runner::RunId id =
      Start(*site, action, runner_.caller(),
            [&, waiter = runner_.artifact()](const Outcome& outcome, const std::vector<Term>& all) {
              result = outcome;
              action = Term::Structure(action.functor(), all);
              runner_.Stir(waiter);
            });
  const Cleanup cancel([this, id] { runner_.Cancel(id); });
  co_await Until("a linked operation", [&] { return result.has_value(); });
  co_return *result;
}

// What is added and removed again within a step was never there.
void Workspaces::NoteChange(Site& site, const Term& property, bool added) {
  if (site.added.empty() && site.removed.empty()) changed_.push_back(&site);
  if (added) {
    site.added.push_back(property);
  } else if (std::erase(site.added, property) == 0) {
    site.removed.push_back(property);
  }
}

void Workspaces::Signal(Site& site, const Term& event, const std::string& agent) {
  Commit();
  const Term percept = Percept(site, event, "obs_ev"_sym);
  bool is_heard = agent.empty();
  for (const auto& [observer, space] : site.observers) {
    if (!agent.empty() && observer != agent) continue;
    Tell(observer, Item("signal"_sym, percept, space));
    is_heard = true;
  }
  if (!is_heard && guests_.contains(agent)) Tell(agent, Literal("signal", percept));
}

void Workspaces::Print(const Site& site, const std::string& line) {
  const std::string& agent = runner_.caller().agent;
  if (agent.empty()) return host_.Print(site.name + ": " + line);
  Tell(agent, Literal("print", Term::String(line)));
}

void Workspaces::Commit() {
  for (Site* site : std::exchange(changed_, {})) {
    const auto announce = [&](Symbol verb, std::vector<Term>& properties) {
      for (const Term& property : std::exchange(properties, {})) {
        if (site->observers.empty()) return;
        const Term percept = Percept(*site, property, "obs_prop"_sym);
        for (const auto& [agent, space] : site->observers) Tell(agent, Item(verb, percept, space));
      }
    };
    announce("remove"_sym, site->removed);
    announce("add"_sym, site->added);
    Revise(*site);
    runner_.Stir(site->number);
  }
}

void Workspaces::RollBack() {
  for (Site* site : std::exchange(changed_, {})) {
    std::set<Term>& properties = site->artifact->properties_;
    for (const Term& property : std::exchange(site->added, {})) properties.erase(property);
    for (const Term& property : std::exchange(site->removed, {})) properties.insert(property);
  }
}

void Workspaces::EndStep(bool succeeded) {
  succeeded ? Commit() : RollBack();
  // An artifact that has disposed of itself may have gone on to wait.
  for (const auto& site : std::exchange(disposed_, {})) {
    runner_.FailAll(site.key(), OperationFailure(site.mapped().name + " has been disposed of"));
  }
}

}  // namespace tandem::artifacts
