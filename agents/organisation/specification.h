#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "agents/agentspeak/source_finder.h"
#include "agents/bdi/source_position.h"
#include "agents/logic/lookup.h"
#include "agents/logic/term.h"
#include "agents/runtime/time.h"

// What a Moise file says: the roles and groups, the schemes, and the norms that tie them.
namespace tandem::organisation {

using Properties = std::map<std::string, std::string>;

struct Cardinality {
  static constexpr int kUnbounded = std::numeric_limits<int>::max();

  int least = 0;
  int most = kUnbounded;

  [[nodiscard]] bool Admits(std::size_t count) const {
    return std::cmp_less_equal(least, count) && std::cmp_less_equal(count, most);
  }
};

/// A link or a compatibility.
struct Relation {
  std::string from;
  std::string to;
  std::string type;
  bool between_groups = false;
  bool extends_to_subgroups = false;
  bool both_ways = false;
};

struct GroupSpec {
  struct Role {
    std::string name;
    Cardinality players;
    SourcePosition position;
  };

  std::string name;
  Cardinality instances;  ///< In its parent.
  std::vector<Role> roles;
  std::vector<GroupSpec> subgroups;
  std::vector<Relation> links;  ///< These two have those that it inherits, too.
  std::vector<Relation> compatibilities;
  Properties properties;
  SourcePosition position;
};

/// How long there is to do something.
struct TimeLimit {
  std::string text;  ///< Empty if none is given.
  Duration duration = kForever;
};

struct GoalSpec {
  enum class Type : std::uint8_t { kPerformance, kAchievement, kMaintenance };
  /// A place in the scheme's list of goals.
  using Index = std::size_t;

  std::string name;
  Type type = Type::kPerformance;
  std::string description;
  std::string location;
  std::optional<int> doers;  ///< How many must do it. Without one, all who are committed.
  TimeLimit time_limit;
  std::vector<std::pair<std::string, std::string>> arguments;
  std::string plan;  ///< `sequence`, `choice` or `parallel`. Empty for a leaf.
  std::vector<Index> subgoals;
  std::optional<Index> parent;
  std::vector<Index> needs;  ///< All must be over before it, besides one subgoal of a choice.
  SourcePosition position;
};

struct MissionSpec {
  std::string name;
  Cardinality players;
  std::vector<GoalSpec::Index> goals;
  std::vector<std::string> preferred;
  SourcePosition position;
};

struct SchemeSpec {
  std::string name;
  std::vector<GoalSpec> goals;  ///< The root first, and each before its subgoals.
  std::vector<MissionSpec> missions;
  Properties properties;
  SourcePosition position;
};

struct Norm {
  std::string name;
  bool obliges = false;  ///< If not, it permits.
  std::string role;
  std::string scheme;
  std::string mission;
  Term condition;  ///< `norm(A, Gr, S, Formula)`, or no term.
  TimeLimit time_limit;
};

struct Specification {
  static constexpr const char* kRootRole = "soc";

  std::string name;
  /// For each role, all that it descends from.
  std::map<std::string, std::set<std::string>> ancestors{{kRootRole, {}}};
  std::optional<GroupSpec> group;
  std::vector<SchemeSpec> schemes;
  std::vector<Norm> norms;
  Properties management;                    ///< Those of the normative specification.
  std::map<std::string, SourceFile> files;  ///< By name: its own, and any that it includes.

  /// Sorted.
  [[nodiscard]] std::vector<std::string> Roles() const;
  /// Whether `role` is `other`, or descends from it.
  [[nodiscard]] bool IsA(const std::string& role, const std::string& other) const;
  /// Each before its subgroups.
  [[nodiscard]] std::vector<const GroupSpec*> Groups() const;
  [[nodiscard]] const GroupSpec* FindGroup(const std::string& type) const;
  [[nodiscard]] bool AreCompatible(const GroupSpec& within, const std::string& one,
                                   const std::string& other) const;
  /// Whether a norm lets a player of `role` take the mission.
  [[nodiscard]] bool Allows(const std::string& role, const std::string& scheme,
                            const std::string& mission) const;
  /// `fail`, `prohibition` or `ignore`: what becomes of a breach of that rule.
  [[nodiscard]] std::string ManagementOf(const std::string& rule) const;
};

/// @param find Gives the files that it includes.
/// @throws InputError for the first mistake, and for what Tandem leaves out.
[[nodiscard]] Specification ReadSpecification(const SourceFile& file,
                                              const agentspeak::SourceFinder& find);

/// Each as the property `specification` has it.
[[nodiscard]] Term Describe(const Specification& whole);
[[nodiscard]] Term Describe(const GroupSpec& group, const Specification& whole);
[[nodiscard]] Term Describe(const SchemeSpec& scheme);

}  // namespace tandem::organisation
