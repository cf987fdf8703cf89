#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "agents/runtime/agent.h"
#include "agents/runtime/management.h"
#include "agents/runtime/observers.h"
#include "agents/runtime/transport.h"

namespace tandem {

/// Runs the agents of one process on one thread, in an order that depends only on what they do.
/// An agent that has nothing to do costs nothing.
class Scheduler {
 public:
  /// Agents that are still busy after this many turns each are charged `kBusyCharge` of simulated
  /// time, so that an endless loop cannot hold the clock.
  static constexpr int kTurnsPerRun = 100;
  static constexpr Duration kBusyCharge = std::chrono::milliseconds(10);

  /// `transport` must outlive the scheduler.
  Scheduler(Transport& transport, std::uint64_t seed);
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// @throws std::invalid_argument if an agent in the run has that name.
  Agent& Spawn(const std::string& name);
  /// The same for something that has behaviours but is no member of the run, as an environment is:
  /// nobody is told of it, and nobody can write to it.
  Agent& SpawnService(const std::string& name);
  /// `wanted`, or if that is taken, the first of `wanted_1`, `wanted_2` and so on that is not.
  [[nodiscard]] std::string FreeName(const std::string& wanted) const;
  /// Null unless the agent is in this process.
  [[nodiscard]] Agent* Find(const std::string& name) const;
  [[nodiscard]] const std::map<std::string, Agent>& agents() const { return agents_; }

  /// Lets agents work at the instant `now`, until all are quiet or their turns are spent.
  void Run(Time now);
  /// Makes `Run` return after the present turn, and do nothing from then on.
  void Halt() { halted_ = true; }

  /// `agent`, in any process, has more mail than it can keep up with, or has it no longer.
  void NoteCrowded(const std::string& agent, bool crowded);
  /// `agent`, in any process, has left, and all that it sent has been delivered.
  void NoteDeparture(const std::string& agent);
  Subscription ListenForDepartures(std::function<void(const std::string& agent)> listener) {
    return mourners_.Add(std::move(listener));
  }

  [[nodiscard]] bool halted() const { return halted_; }
  [[nodiscard]] bool busy() const { return !ready_.empty(); }
  /// When the first sleeping agent is due, or the first lease ends.
  [[nodiscard]] Time next_alarm() const {
    return std::min(alarms_.empty() ? kNever : alarms_.begin()->first, directory_.next_expiry());
  }

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] Transport& transport() const { return transport_; }
  [[nodiscard]] Directory& directory() { return directory_; }
  [[nodiscard]] Management& management() { return management_; }

  /// The date at which the run began. In simulated time it is the start of 1970, so that runs
  /// repeat.
  struct Calendar {
    Duration since_1970{};
    Duration ahead_of_utc{};
  };
  [[nodiscard]] const Calendar& calendar() const { return calendar_; }
  void set_calendar(const Calendar& calendar) { calendar_ = calendar; }

  void set_observer(AgentObserver* observer) { observer_ = observer; }

 private:
  friend class Agent;

  void Enqueue(Agent& agent) { ready_.push_back(&agent); }
  Agent& Admit(const std::string& name, bool is_member);
  void Remove(Agent& agent);
  void GiveTurn(Agent& agent);
  void SetAlarm(Agent& agent, Time time);

  Transport& transport_;
  std::uint64_t seed_;
  Time now_{};
  bool halted_ = false;
  AgentObserver* observer_ = nullptr;
  Calendar calendar_;
  Directory directory_;
  Management management_{*this};
  Listeners<std::function<void(const std::string&)>> mourners_;
  std::set<std::string> crowded_;
  std::vector<Agent*> ready_;
  std::vector<Agent*> turn_;
  std::unordered_map<std::string_view, Agent*> by_name_;
  mutable Agent* last_found_ = nullptr;  // A message's receiver is checked, and then sent to.
  std::multimap<Time, Agent*> alarms_;   // Those for one instant stay in the order they were set.
  std::map<std::string, Agent> agents_;
};

}  // namespace tandem
