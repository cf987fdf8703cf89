#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"

namespace tandem::agentspeak {

/// Makes the AgentSpeak agents of a run, those that `.create_agent` asks for too, so that all have
/// the same actions, source path and environment.
class Spawner : public std::enable_shared_from_this<Spawner> {
 public:
  using Equip = std::function<void(BdiBehaviour& mind)>;

  /// `actions` must outlive every agent.
  explicit Spawner(const ActionTable& actions = StandardActions(), SourceFinder find = FindOnDisk())
      : actions_(actions), find_(std::move(find)) {}

  /// The one that made that agent, or else a plain one.
  [[nodiscard]] static Spawner& Of(Reasoner& reasoner);

  [[nodiscard]] const SourceFinder& finder() const { return find_; }

  /// `equip` is given each new agent, before its program is.
  void OnSpawn(Equip equip) { equips_.push_back(std::move(equip)); }
  /// The same, for those that ask for it by name, as with Jason's `agentClass`.
  void AddClass(const std::string& name, Equip equip) { classes_[name] = std::move(equip); }
  /// Null if there is no such class.
  [[nodiscard]] const Equip* FindClass(const std::string& name) const;

  /// An agent that has no program yet. The spawner must be held by a `std::shared_ptr`.
  /// @throws std::invalid_argument if an agent in the run has that name.
  BdiBehaviour& Spawn(Scheduler& scheduler, const std::string& name);

  /// The program in the file that `name` means when it is written in `near`. Agents that are made
  /// from one file share its plans.
  /// @throws InputError or std::system_error.
  [[nodiscard]] const Program& Read(const std::string& name, const std::filesystem::path& near);

 private:
  struct Known {
    std::string text;
    Program program;
  };

  const ActionTable& actions_;
  SourceFinder find_;
  std::vector<Equip> equips_;
  std::map<std::string, Equip> classes_;
  std::map<std::string, Known> known_;
};

}  // namespace tandem::agentspeak
