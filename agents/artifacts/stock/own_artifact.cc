// The operations of a workspace itself.

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "agents/artifacts/addressing.h"
#include "agents/artifacts/stock/stock.h"

namespace tandem::artifacts {
namespace {

class OwnArtifact final : public Artifact {
 public:
  OwnArtifact() {
    AddOperation("createWorkspace", &OwnArtifact::CreateWorkspace);
    AddOperation("joinWorkspace", &OwnArtifact::JoinWorkspace);
    AddOperation("quitWorkspace", &OwnArtifact::QuitWorkspace);
    AddOperation("quitWorkspace", &OwnArtifact::QuitThis);
    AddOperation("makeArtifact", &OwnArtifact::MakeWithoutArguments);
    AddOperation("makeArtifact", &OwnArtifact::MakeWithoutId);
    AddOperation("makeArtifact", &OwnArtifact::Make);
    AddOperation("lookupArtifact", &OwnArtifact::Lookup);
    AddOperation("lookupArtifactByType", &OwnArtifact::LookupByType);
    AddOperation("getCurrentArtifacts", &OwnArtifact::ListArtifacts);
    AddOperation("disposeArtifact", &OwnArtifact::DisposeOf);
    AddOperation("linkArtifacts", &OwnArtifact::Link);
    AddOperation("focus", &OwnArtifact::Focus);
    AddOperation("focusWhenAvailable", &OwnArtifact::FocusWhenAvailable);
    AddOperation("stopFocus", &OwnArtifact::StopFocus);
    AddOperation("restrictOperation", &OwnArtifact::Restrict);
  }

 private:
  [[nodiscard]] Workspaces& all() const { return Workspaces::SiteOf(*this).all; }
  [[nodiscard]] Workspace& here() const { return Workspaces::SiteOf(*this).workspace; }
  [[nodiscard]] Site& Require(const Term& id) const { return RequireSite(all(), caller(), id); }

  [[nodiscard]] std::string Resolve(const std::string& path) const {
    std::string whole = (std::filesystem::path(here().path) / path).lexically_normal();
    if (whole.ends_with('/')) whole.pop_back();
    return whole;
  }

  Outcome CreateWorkspace(const std::string& name) {
    const std::string path = Resolve(name);
    const std::string parent = std::filesystem::path(path).parent_path();
    if (all().FindWorkspace(path) == nullptr && all().FindWorkspace(parent) == nullptr) {
      return Failed("there is no workspace " + parent + " to make " + name + " in");
    }
    all().AddWorkspace(path);
    return true;
  }

  Outcome JoinWorkspace(const std::string& path, Term& id) {
    Workspace* workspace = all().FindWorkspace(Resolve(path));
    if (workspace == nullptr) return Failed("there is no workspace " + Resolve(path));
    all().Join(caller(), *workspace);
    id = IdTerm(workspace->number);
    return true;
  }

  Outcome QuitThis() { return QuitWorkspace(IdTerm(here().number)); }

  Outcome QuitWorkspace(const Term& id) {
    Workspace* workspace = all().FindWorkspace(NumberOf(id));
    if (workspace == nullptr) return Failed(ToString(id) + " is not a workspace's identifier");
    if (workspace->path == Workspaces::kRoot) return Failed("no agent can quit the root workspace");
    all().Quit(caller(), *workspace);
    return true;
  }

  Task<Outcome> MakeWithoutArguments(std::string name, std::string kind) {
    return MakeWithoutId(std::move(name), std::move(kind), {});
  }

  Task<Outcome> MakeWithoutId(std::string name, std::string kind, std::vector<Term> arguments) {
    Term id;
    co_return co_await Make(name, kind, arguments, id);
  }

  Task<Outcome> Make(const std::string& name, const std::string& kind,
                     const std::vector<Term>& arguments, Term& id) {
    const auto refusal = [&](std::string_view tag, const std::string& subject, std::string why) {
      return Failed(std::move(why),
                    Literal("makeArtifactFailure", Term::String(tag), Term::String(subject)));
    };
    const auto make = all().classes().find(kind);
    if (make == all().classes().end()) {
      co_return refusal("unknown_artifact_template", kind,
                        "there is no C++ artifact under the name " + kind);
    }
    if (here().Find(name) != nullptr) {
      co_return refusal("artifact_already_present", name,
                        "there is already an artifact " + name + " in " + here().path);
    }
    Outcome outcome = true;
    try {
      id = all().Place(here(), name, kind, make->second()).id;
      outcome = co_await Initialise(NumberOf(id), Term::Structure("init"_sym, arguments));
    } catch (const std::exception& error) {
      outcome = Failed(error.what());
    }
    if (outcome) co_return true;
    if (Site* site = all().FindSite(NumberOf(id))) all().Dispose(*site);
    co_return refusal("init_failed", name, outcome.failure().message);
  }

  Task<Outcome> Initialise(Id made, Term init) {
    const Site& site = *all().FindSite(made);
    const bool has_init = here().offers.contains({"init", "", made});
    if (!has_init && init.arity() == 0) co_return true;
    if (Workspaces::FindOperation(site, init) == nullptr) {
      co_return Failed(fmt::format("{} is not made with {} argument{}", site.kind, init.arity(),
                                   init.arity() == 1 ? "" : "s"));
    }
    co_return co_await all().Call(made, init);
  }

  Outcome Lookup(const std::string& name, Term& id) {
    const Site* site = here().Find(name);
    if (site == nullptr) return Failed("there is no artifact " + name + " in " + here().path);
    id = site->id;
    return true;
  }

  Outcome LookupByType(const std::string& kind, Term& id) {
    for (const auto& [name, site] : here().artifacts) {
      if (site->kind == kind) return Lookup(name, id);
    }
    return Failed("there is no " + kind + " in " + here().path);
  }

  void ListArtifacts(std::vector<Term>& names) {
    for (const auto& [name, site] : here().artifacts) names.push_back(Term::String(name));
  }

  Outcome DisposeOf(const Term& id) {
    Site& site = Require(id);
    if (site.name == kOwnArtifact) return Failed("a workspace's own artifact stays");
    const Term dispose = Literal("disposeArtifact");
    if (const auto objection = Objection(site, caller(), dispose)) return *objection;
    all().Dispose(site);
    return true;
  }

  void Link(const Term& from, const std::string& port, const Term& to) {
    std::vector<Id>& targets = Require(from).links[port];
    const Id target = Require(to).number;
    if (std::ranges::count(targets, target) == 0) targets.push_back(target);
  }

  void Focus(const Term& id) { all().Focus(all().runner().caller(), Require(id)); }
  void StopFocus(const Term& id) { all().StopFocus(all().runner().caller(), Require(id)); }

  Task<> FocusWhenAvailable(std::string name) {
    co_await Until("an artifact", [&] { return here().Find(name) != nullptr; });
    Focus(here().Find(name)->id);
  }

  // `operation` may be `artifact.operation`.
  Outcome Restrict(const std::string& operation, const std::string& role) {
    if (caller() != here().creator) {
      return Failed("only whoever made " + here().path + " may restrict its operations");
    }
    const std::size_t dot = operation.rfind('.');
    here().restrictions.push_back({dot == std::string::npos ? "" : operation.substr(0, dot),
                                   operation.substr(dot + 1), role});
    return true;
  }
};

}  // namespace

std::unique_ptr<Artifact> MakeOwnArtifact() { return std::make_unique<OwnArtifact>(); }

}  // namespace tandem::artifacts
