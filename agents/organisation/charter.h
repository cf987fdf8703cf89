#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/artifacts/artifact.h"
#include "agents/organisation/specification.h"

namespace tandem::organisation {

/// The workspaces and organisations that a run starts with, and each agent's place in them. A
/// `.jcm` project and a scenario both come to one of these.
struct Charter {
  /// A word, which can say where it is written.
  struct Name {
    using Reporter = std::function<std::string(std::string_view message, std::string_view hint,
                                               std::string_view severity)>;

    std::string name;
    Reporter report;

    /// Of a part that has more, the name alone.
    [[nodiscard]] const Name& as_name() const { return *this; }
    /// @throws InputError with its place.
    [[noreturn]] void Fail(std::string_view message, std::string_view hint = "") const;
  };

  struct Artifact : Name {
    Name kind;
    std::vector<Term> arguments;
  };
  struct Restriction {
    std::string operation;  ///< Alone, or as `artifact.operation`.
    Name role;
  };
  struct Workspace : Name {
    std::vector<Artifact> artifacts;
    std::vector<Restriction> restrictions;
  };

  /// Of a group or a scheme.
  struct Instance : Name {
    Name type;
    std::string owner;
    std::string parent;         ///< Of a group. It comes before this one.
    std::vector<Name> schemes;  ///< Those that a group is responsible for.
  };
  struct Organisation : Name {
    std::string file;
    Specification specification;
    std::vector<Instance> groups;
    std::vector<Instance> schemes;
  };

  struct Focus {
    Name agent;
    Name workspace;        ///< Empty for whichever has the artifact.
    std::string artifact;  ///< Empty if it only joins.
    std::string space{Symbol::kDefaultSpace};
  };
  struct Player {
    Name agent;
    Name role;
    std::string organisation;  ///< Empty for whichever has the group.
    Name group;
  };

  std::vector<Workspace> workspaces;
  std::vector<Organisation> organisations;
  std::vector<Focus> foci;
  std::vector<Player> players;
};

/// Sees that each name in it stands for something, and fills in those that are left empty.
/// @throws InputError for the first that does not.
void Complete(Charter& charter, const std::vector<std::string>& agents,
              const ArtifactClasses& classes);

/// What to say of a class of artifact that is not among `classes`.
[[nodiscard]] std::string MissingClass(const std::string& kind);
[[nodiscard]] std::string HintForMissingClass(const std::string& kind,
                                              const ArtifactClasses& classes);

/// One of the operations that set a run up, and the name that answers for it.
struct OpeningStep {
  Term operation;
  const Charter::Name* subject;
};
[[nodiscard]] std::vector<OpeningStep> OpeningOf(const Charter& charter);

/// The goals by which an agent takes its place, as JaCaMo gives them.
[[nodiscard]] std::vector<Term> EntryGoalsOf(const Charter& charter, const std::string& agent);

}  // namespace tandem::organisation
