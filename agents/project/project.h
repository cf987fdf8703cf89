#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/agentspeak/diagnostic.h"
#include "agents/bdi/source_position.h"
#include "agents/logic/term.h"
#include "agents/organisation/charter.h"

namespace tandem {

/// What a `.mas2j` or a `.jcm` file says: which agents there are, and what they live in.
struct Project {
  static constexpr int kMostAgents = 1'000'000;

  /// A class or a file, and where the project names it.
  struct Mention {
    std::string name;
    SourcePosition position;
    std::vector<Term> arguments;
  };

  struct Member {
    std::string name;
    Mention plans;
    bool names_plans = false;  ///< If not, one that has a class needs no file.
    int count = 1;
    std::vector<std::string> own_names;  ///< If there are any, one agent for each.
    std::vector<Term> beliefs;
    std::vector<Term> goals;
    std::vector<Mention> classes;
    std::optional<double> verbosity;
    bool new_focus = false;  ///< Whether `+belief` in a body does as `++belief` does.

    /// `name`, or for several of them `name1`, `name2` and so on.
    [[nodiscard]] std::vector<std::string> Names() const;
  };

  SourceFile file;
  std::map<std::string, SourceFile> other_files;  ///< Projects that it uses, and Moise files.
  std::string name;
  std::optional<Mention> environment;
  /// With one, it has workspaces in place of that. Until it is deployed, an agent in it may be `*`,
  /// or the name of a member that has instances.
  std::optional<organisation::Charter> charter;
  bool lockstep = false;  ///< Whether each agent takes one cycle at a turn.
  std::vector<Member> members;
  std::vector<Mention> libraries;
  std::vector<std::filesystem::path> source_path;
  std::vector<std::filesystem::path> organisation_path;

  /// What `--set` does: `key` is an agent, whose count it sets, or the name of an argument of the
  /// environment's and of agents' beliefs, such as `days(7)`, whose values it replaces.
  /// @throws InputError if it is neither, or if `value` is of another kind.
  void Set(const std::string& key, const std::string& value);

  /// @throws InputError with the place of `mention`.
  [[noreturn]] void Fail(const Mention& mention, std::string_view message,
                         std::string_view hint) const;
};

/// Whether its name is that of either kind.
[[nodiscard]] bool IsProject(const std::filesystem::path& file);
/// @throws InputError for the first mistake.
[[nodiscard]] Project ReadProject(SourceFile file);

/// That of one agent, named after its file.
[[nodiscard]] Project ProjectOf(const std::filesystem::path& program);

}  // namespace tandem
