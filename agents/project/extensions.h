#pragma once

#include <any>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "agents/agentspeak/spawner.h"
#include "agents/artifacts/artifact.h"
#include "agents/environment/environment.h"

namespace tandem {

/// The C++ that a project can name. Any name will do, a Java class's too, so that a project which
/// was written for Jason needs no edit.
///
/// A shared library adds its own in a function that Tandem calls when it loads the library:
///
///     extern "C" void TandemExtend(tandem::Extensions& extensions) {
///       extensions.AddEnvironment<Mars>("MarsEnv");
///     }
class Extensions {
 public:
  using MakeEnvironment = std::function<std::unique_ptr<Environment>()>;

  /// With the standard actions, the stock artifacts, and the agent classes `tandem.PriorityAgent`
  /// and `tandem.LookAheadAgent`.
  Extensions();

  /// Calls the `TandemExtend` of a shared library, which then stays loaded for good.
  /// @throws std::runtime_error if it cannot be loaded, or has no `TandemExtend`.
  void Load(const std::filesystem::path& library);

  /// For a project's `environment: name(arguments)`.
  template <std::derived_from<Environment> Kind>
  void AddEnvironment(const std::string& name) {
    environments_[name] = [] { return std::make_unique<Kind>(); };
  }
  /// For `makeArtifact`, and for the artifacts that a project or a scenario lists.
  template <std::derived_from<Artifact> Kind>
  void AddArtifact(const std::string& name) {
    artifacts_[name] = [] { return std::make_unique<Kind>(); };
  }
  /// For `agentClass name`, and Jason's other kinds of class: `equip` is given each such agent
  /// before its program is, to set its `choices()` or to add actions and behaviours.
  void AddAgentClass(const std::string& name, agentspeak::Spawner::Equip equip) {
    classes_[name] = std::move(equip);
  }
  /// For a scenario's `behaviours: [name]`: each such agent runs a `Kind(agent)` beside its plans.
  template <std::derived_from<Behaviour> Kind>
  void AddBehaviour(const std::string& name) {
    AddAgentClass(name, [](BdiBehaviour& mind) { mind.agent().Add<Kind>(); });
  }
  /// For what only a higher layer knows of, such as a detector. Each type has names of its own.
  template <class Thing>
  void Offer(const std::string& name, Thing thing) {
    offers_.emplace(name, std::move(thing));
  }
  /// For every agent, as `BdiBehaviour` has them.
  template <class Callable>
  void AddAction(std::string_view name, Callable action) {
    actions_.Add(name, TypedAction(std::move(action)));
  }
  template <class Callable>
  void AddFunction(std::string_view name, Callable function) {
    AddTypedFunction(actions_, name, std::move(function));
  }

  /// For an action that takes an `ActionCall`, as one with several solutions must.
  [[nodiscard]] ActionTable& actions() { return actions_; }

  // What has been added so far, by name.

  [[nodiscard]] const ActionTable& actions() const { return actions_; }
  [[nodiscard]] const std::map<std::string, MakeEnvironment>& environments() const {
    return environments_;
  }
  [[nodiscard]] const ArtifactClasses& artifacts() const { return artifacts_; }
  [[nodiscard]] const std::map<std::string, agentspeak::Spawner::Equip>& classes() const {
    return classes_;
  }
  template <class Thing>
  [[nodiscard]] std::map<std::string, Thing> offers() const {
    std::map<std::string, Thing> things;
    for (const auto& [name, offer] : offers_) {
      if (const auto* thing = std::any_cast<Thing>(&offer)) things[name] = *thing;
    }
    return things;
  }

  /// One that gives agents these actions and classes. This must outlive them.
  [[nodiscard]] std::shared_ptr<agentspeak::Spawner> MakeSpawner(
      agentspeak::SourceFinder find) const;

 private:
  ActionTable actions_{&agentspeak::StandardActions()};
  std::map<std::string, MakeEnvironment> environments_;
  ArtifactClasses artifacts_;
  std::map<std::string, agentspeak::Spawner::Equip> classes_;
  std::multimap<std::string, std::any> offers_;
};

}  // namespace tandem
