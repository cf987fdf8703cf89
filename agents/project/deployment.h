#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "agents/agentspeak/syntax.h"
#include "agents/organisation/audit.h"
#include "agents/project/extensions.h"
#include "agents/project/project.h"

namespace tandem {

/// A project with its libraries loaded and its programs read, ready to start in one process.
class Deployment {
 public:
  struct Options {
    std::vector<std::filesystem::path> libraries;        ///< Beside those that the project names.
    std::vector<std::filesystem::path> library_folders;  ///< Where else to look for those.
    std::vector<std::filesystem::path> source_folders;   ///< After the project's own.
    bool explains = false;                               ///< See `Reasoner::set_explains`.
  };

  /// `extensions` must outlive it.
  /// @throws InputError for a file, a library or a class that is missing, and with every mistake of
  ///     syntax in every program.
  Deployment(Project project, Extensions& extensions, const Options& options);

  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& source_path() const {
    return source_path_;
  }
  /// The name of a member's main file, and what is in it.
  [[nodiscard]] const std::string& FileOf(const Project::Member& member) const {
    return files_.at(member.plans.name);
  }
  [[nodiscard]] const agentspeak::Syntax& SyntaxOf(const Project::Member& member) const {
    return programs_.at(FileOf(member));
  }

  /// Also reads the files that `.create_agent` and `.include` name outright.
  /// @throws InputError for a mistake of syntax in one.
  void ReadMentionedFiles();
  /// By the name of the main file.
  [[nodiscard]] const std::map<std::string, agentspeak::Syntax>& programs() const {
    return programs_;
  }
  /// Each in the words of a compiler. Unless it is `thorough`, only those about actions.
  [[nodiscard]] std::vector<std::string> Warnings(bool thorough) const;

  /// Opens the environment or the workspaces, and starts every agent. This must outlive
  /// `scheduler`.
  void Start(Scheduler& scheduler);
  /// Null if there is none, and before `Start`.
  [[nodiscard]] const Environment* environment() const { return environment_.get(); }

 private:
  void LoadLibrary(const Project::Mention& library, const Options& options);
  void CheckClasses() const;
  void ReadPrograms();
  [[nodiscard]] organisation::Programs ProgramsByAgent() const;
  void OpenWorkspaces(Scheduler& scheduler);
  bool ReadMentioned(agentspeak::Syntax& syntax, const agentspeak::CallSyntax& use);
  void Start(Scheduler& scheduler, const Project::Member& member, const Program& program);

  Project project_;
  Extensions& extensions_;
  std::vector<std::filesystem::path> source_path_;
  std::shared_ptr<agentspeak::Spawner> spawner_;
  std::map<std::string, std::string> files_;  // As the project names them, and as they were found.
  std::map<std::string, agentspeak::Syntax> programs_;
  std::unique_ptr<Environment> environment_;
};

}  // namespace tandem
