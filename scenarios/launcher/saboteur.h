#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "agents/platform/hub.h"
#include "agents/runtime/random.h"
#include "scenarios/launcher/scenario.h"

namespace tandem::launcher {

/// Decides when a run's faults strike. It causes those of agents and their links itself, and passes
/// the others to the simulation.
class Saboteur {
 public:
  struct Deed {
    double seconds;
    std::string kind;
    std::string target;
  };
  /// Says whether the agent was there to be killed.
  using Kill = std::function<bool(const std::string& agent)>;

  /// `scenario` and `hub` must outlive it.
  Saboteur(const Scenario& scenario, std::uint64_t seed, Hub& hub, Printer printer, Kill kill);
  Saboteur(const Saboteur&) = delete;
  Saboteur& operator=(const Saboteur&) = delete;

  /// For the user: has a fault strike as soon as the run goes on.
  /// @throws std::runtime_error if this cell cannot have it.
  void Order(const observed::Fault& fault);
  void OnFed();
  void AfterTurn(const std::string& agent);

  /// Those that it has caused itself.
  [[nodiscard]] const std::vector<Deed>& deeds() const { return deeds_; }

 private:
  void Plan(const FaultScript& script, Time time, int turns, Random& random);
  void Strike(const observed::Fault& fault);
  void KillNow(const std::string& agent);
  void Tell(std::string_view kind, const std::string& agent, const std::string& what);

  const Scenario& scenario_;
  Hub& hub_;
  Printer printer_;
  Kill kill_;
  std::vector<Random> randoms_;  // One for each script, so that none disturbs another.
  Random users_random_;
  std::map<std::string, std::uint32_t> turns_left_;
  std::vector<Deed> deeds_;
};

}  // namespace tandem::launcher
