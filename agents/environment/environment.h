#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "agents/bdi/bdi_behaviour.h"

namespace tandem {

class Grid;
struct Sketch;

/// A world that agents perceive and act in. Derive from it, and name the class in a project.
///
/// A percept is a belief with `source(percept)` for as long as the environment has it. Agents take
/// in the changes at the start of a cycle, so clearing percepts and adding them again raises events
/// only for those that differ. All of it runs on the agents' thread, in the run's time.
class Environment {
 public:
  Environment() = default;
  virtual ~Environment() = default;
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;

  /// Joins a run, which it must outlive. What it prints is labelled with `name`.
  void Open(Scheduler& scheduler, const std::string& name, std::span<const Term> arguments = {});
  /// Puts an agent in it.
  void Admit(BdiBehaviour& mind);

  /// What the viewer is to draw, if anything.
  [[nodiscard]] virtual const Grid* grid() const { return nullptr; }
  /// The same, for a world that is no grid.
  [[nodiscard]] virtual const Sketch* sketch() const { return nullptr; }

 protected:
  /// Called before any agent starts, with what the project gives in brackets.
  virtual void Start(std::span<const Term> /*arguments*/) {}
  /// Does what a step such as `move(north)` asks. Only the calling intention waits, for whatever
  /// this awaits, as in `co_await Sleep(200ms)`. If the intention is dropped, so is the task.
  /// @return `true`; or `false` or a `Failure`, which reaches plans as `error(action_failed)` or
  ///     as its own error.
  virtual Task<Outcome> Act(std::string agent, Term action) = 0;
  /// What it does by itself.
  virtual Task<> Run() { co_return; }
  virtual void OnJoin(const std::string& /*agent*/) {}
  virtual void OnLeave(const std::string& /*agent*/) {}

  /// For every agent. @throws LogicError unless it is a ground literal.
  void AddPercept(const Term& percept);
  /// Removes `pattern` if that is itself a percept, and otherwise all that unify with it.
  void RemovePercepts(const Term& pattern);
  void ClearPercepts() { RemovePercepts(Term::Variable()); }
  /// The same for one agent, which need not have joined yet.
  void AddPercept(const std::string& agent, const Term& percept);
  void RemovePercepts(const std::string& agent, const Term& pattern);
  void ClearPercepts(const std::string& agent) { RemovePercepts(agent, Term::Variable()); }

  /// The names of those in it.
  [[nodiscard]] const std::set<std::string>& agents() const { return agents_; }
  /// Has its clock, its seeded chance, `Print` and `StopRun`. Not before `Start`.
  [[nodiscard]] Agent& host() const { return *host_; }

 private:
  class Link;

  void Announce();
  void Announce(const std::string& agent);

  Agent* host_ = nullptr;
  std::set<Term> shared_;
  std::map<std::string, std::set<Term>> own_;
  std::set<std::string> agents_;
  std::map<std::string, Link*> up_to_date_;  // So that a run of changes wakes each agent once.
};

}  // namespace tandem
