#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "agents/agentspeak/source_finder.h"
#include "agents/artifacts/artifact.h"
#include "agents/artifacts/runner.h"
#include "agents/runtime/agent.h"

namespace tandem::artifacts {

/// Who may do an operation: once any rule names it, only the players of those rules' roles.
struct Restriction {
  std::string artifact;  ///< Empty for every one.
  std::string operation;
  std::string role;
};

struct Workspace {
  Id number;
  std::string path;
  std::string creator;
  std::map<std::string, Site*> artifacts;
  /// Operation, creator and artifact. Each is there with an empty creator too.
  std::set<std::tuple<std::string, std::string, Id>> offers;
  std::vector<Restriction> restrictions;

  [[nodiscard]] std::string name() const { return path.substr(path.rfind('/') + 1); }
  [[nodiscard]] Site* Find(const std::string& artifact) const;
};

/// An artifact in its workspace.
struct Site {
  Workspaces& all;
  Workspace& workspace;
  Id number;
  Term id;  ///< That number as plans have it.
  std::string name;
  std::string kind;
  std::string creator;
  std::unique_ptr<Artifact> artifact;
  std::vector<Term> marks;  ///< The annotations that say where a percept is from.
  std::set<std::pair<std::string, std::string>> observers;  ///< Each with a namespace.
  std::map<std::string, std::vector<Id>> links;             ///< By port.
  std::vector<Term> added;                                  ///< By the step that is running.
  std::vector<Term> removed;
  std::uint64_t revision = 0;
};

/// The opaque atom that plans know an artifact or a workspace by, and back. 0 is none.
[[nodiscard]] Term IdTerm(Id number);
[[nodiscard]] Id NumberOf(const Term& id);
[[nodiscard]] Failure OperationFailure(std::string message, const Term& reason = {});

/// The workspaces of a run and their artifacts: what there is, who is where, and who sees what.
/// What agents are to hear of it is gathered as news. Mistakes in use throw `LogicError`.
class Workspaces {
 public:
  static constexpr const char* kRoot = "/main";
  static constexpr std::size_t kMostArtifacts = 1'000'000;

  /// Where one agent is, and what it observes. Each list has the oldest first.
  struct Guest {
    std::vector<Workspace*> joined;
    std::list<std::pair<Site*, std::string>> focused;  ///< With the namespace.
  };
  using RoleTest = std::function<bool(const std::string& agent, const std::string& role)>;

  /// `host` and `classes` must outlive it. @param find Gives the files that artifacts ask for.
  Workspaces(Agent& host, const ArtifactClasses& classes, agentspeak::SourceFinder find);
  ~Workspaces();
  Workspaces(const Workspaces&) = delete;
  Workspaces& operator=(const Workspaces&) = delete;

  [[nodiscard]] Agent& host() const { return host_; }
  [[nodiscard]] Runner& runner() { return runner_; }
  [[nodiscard]] const ArtifactClasses& classes() const { return classes_; }
  [[nodiscard]] const agentspeak::SourceFinder& finder() const { return find_; }
  [[nodiscard]] const std::map<Id, Site>& sites() const { return sites_; }
  /// Grows whenever any site's does, and whenever one goes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Each of these gives null if there is none.
  [[nodiscard]] Site* FindSite(Id number);
  [[nodiscard]] Workspace* FindWorkspace(Id number);
  [[nodiscard]] Workspace* FindWorkspace(const std::string& path);
  [[nodiscard]] static const internal::Operation* FindOperation(const Site& site,
                                                                const Term& action);
  [[nodiscard]] static Site& SiteOf(const Artifact& artifact) { return artifact.site(); }

  Workspace& AddWorkspace(const std::string& path);
  Site& Place(Workspace& workspace, const std::string& name, const std::string& kind,
              std::unique_ptr<Artifact> artifact);
  void Dispose(Site& site);

  /// An agent that is new is put in the root.
  Guest& GuestOf(const std::string& agent);
  void Join(const std::string& agent, Workspace& workspace);
  void Quit(const std::string& agent, Workspace& workspace);
  void Forget(const std::string& agent);
  void Focus(const Caller& caller, Site& site);
  void StopFocus(const Caller& caller, Site& site);

  /// An organisation says who plays what.
  Subscription AddRoles(RoleTest plays) { return roles_.Add(std::move(plays)); }
  [[nodiscard]] bool Plays(const std::string& agent, const std::string& role) const;

  /// `on_done` is given the arguments as the operation left them.
  using Done = std::function<void(const Outcome&, const std::vector<Term>& arguments)>;
  Runner::RunId Start(Site& site, const Term& action, Caller caller, Done on_done);
  /// The same from inside another operation, which waits. The outputs are bound in `action`.
  Task<Outcome> Call(Id target, Term& action);

  // For artifacts.
  void NoteChange(Site& site, const Term& property, bool added);
  /// @param agent Empty for every observer.
  void Signal(Site& site, const Term& event, const std::string& agent);
  void Print(const Site& site, const std::string& line);

  void Tell(const std::string& agent, Term item) { news_[agent].push_back(std::move(item)); }
  [[nodiscard]] std::map<std::string, std::vector<Term>> TakeNews() {
    return std::exchange(news_, {});
  }

 private:
  void Commit();
  void RollBack();
  void EndStep(bool succeeded);
  void Notify(const std::string& agent, Site& site, const std::string& space, Symbol verb);
  void Revise(Site& site) { site.revision = ++revision_; }

  Agent& host_;
  const ArtifactClasses& classes_;
  agentspeak::SourceFinder find_;
  Listeners<RoleTest> roles_;
  std::map<Id, Workspace> workspaces_;
  std::map<std::string, Workspace*> by_path_;
  std::map<std::string, Guest> guests_;
  std::map<std::string, std::vector<Term>> news_;
  std::vector<Site*> changed_;
  Id last_number_ = 0;
  std::uint64_t revision_ = 0;
  Runner runner_{[this](bool succeeded) { EndStep(succeeded); }};
  std::map<Id, Site> sites_;  // After all that artifacts may use as they end.
  std::vector<std::map<Id, Site>::node_type> disposed_;
};

}  // namespace tandem::artifacts
