#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tandem::launcher {

/// Where Tandem's own files are. A build tree is laid out like an installation.
class Installation {
 public:
  /// @param prefix The folder that has `bin`, `libexec` and `share` in it.
  explicit Installation(std::filesystem::path prefix) : prefix_(std::move(prefix)) {}
  /// The one that the running program is part of.
  static Installation OfThisProgram();

  /// `tandem` itself.
  [[nodiscard]] std::filesystem::path Program() const;
  /// A program that `tandem` starts, such as `sim`.
  [[nodiscard]] std::filesystem::path Helper(const std::string& name) const;
  /// Where those are, and the libraries of the shipped projects.
  [[nodiscard]] std::filesystem::path HelperFolder() const { return prefix_ / "libexec/tandem"; }
  /// Its own `tandem-franka`, or else one that was built apart and is on the `PATH`.
  [[nodiscard]] std::filesystem::path FrankaDriver() const;
  /// The folder that has the Python package in it.
  [[nodiscard]] std::filesystem::path PythonFolder() const {
    return prefix_ / "share/tandem/python";
  }
  /// What `tandem new` copies, unless it is told otherwise.
  [[nodiscard]] std::filesystem::path Starter() const {
    return prefix_ / "share/tandem/assets/starter";
  }
  /// The plans that ship apart from any scenario.
  [[nodiscard]] std::filesystem::path AgentSpeakLibrary() const;
  /// Where any program finds the shipped plans that it includes: the scenarios, and the library.
  [[nodiscard]] std::vector<std::filesystem::path> SourcePath() const;
  /// Its `scenario.yaml`, or else its project.
  [[nodiscard]] std::filesystem::path Scenario(const std::string& name) const;
  [[nodiscard]] std::filesystem::path Robot(const std::string& name) const;

  [[nodiscard]] std::vector<std::string> ScenarioNames() const;
  [[nodiscard]] std::vector<std::string> RobotNames() const;

 private:
  [[nodiscard]] std::filesystem::path ScenarioFolder() const;

  std::filesystem::path prefix_;
};

}  // namespace tandem::launcher
