#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "agents/bdi/failure.h"
#include "agents/runtime/fiber.h"

namespace tandem::artifacts {

/// Tells an artifact or a workspace from every other that the run has had.
using Id = std::uint64_t;

/// For whom an operation is done.
struct Caller {
  std::string agent;  ///< Empty for the run itself.
  std::string space{Symbol::kDefaultSpace};
};

/// Runs operations a step at a time. One that waits costs nothing until its own artifact takes a
/// step or its time comes.
class Runner {
 public:
  using RunId = std::uint64_t;
  using Done = std::function<void(const Outcome&)>;

  /// @param after_step Told whether each step went well, before any `Done` is.
  explicit Runner(std::function<void(bool succeeded)> after_step)
      : after_step_(std::move(after_step)) {}
  ~Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// Its first step comes in `Work`. `on_done` outlives the task, and may own what that refers to.
  RunId Start(Id artifact, Caller caller, Task<Outcome> task, Done on_done);
  /// Ends it where it waits, and tells nobody. One that has ended is left alone.
  void Cancel(RunId id);
  /// Ends each of an artifact's operations with that failure, but for the one that is running.
  void FailAll(Id artifact, const Failure& failure);
  /// Cancels them all. Call it while their artifacts are still there.
  void Clear();

  /// The guards of that artifact are to be tested.
  void Stir(Id artifact);
  /// Makes ready those whose time has come.
  void Ring(Time now);
  /// Takes the steps that are ready, and those that follow from them, up to a limit.
  void Work(Time now);
  /// When it next has work.
  [[nodiscard]] Time next_due(Time now) const;

  /// Of the step that is running.
  [[nodiscard]] const Caller& caller() const {
    return running_ != nullptr ? running_->caller : nobody_;
  }
  [[nodiscard]] Id artifact() const { return running_ != nullptr ? running_->artifact : 0; }

 private:
  struct Run {
    Run(RunId id, Id artifact, Caller caller, Task<Outcome> task, Done on_done);

    RunId id;
    Id artifact;
    Caller caller;
    Done on_done;
    std::optional<Outcome> outcome;
    Fiber fiber;
    bool cancelled = false;
  };

  [[nodiscard]] Run* TakeNext(Time now);
  void Step(Run& run, Time now);
  void End(Run& run, const std::optional<Outcome>& outcome, bool changes_stand = true);

  std::function<void(bool)> after_step_;
  std::map<RunId, Run> runs_;
  std::set<std::pair<Id, RunId>> by_artifact_;
  std::set<std::pair<Time, RunId>> deadlines_;
  std::deque<RunId> ready_;
  std::set<Id> stirred_;
  Run* running_ = nullptr;
  Caller nobody_;
  RunId last_id_ = 0;
};

}  // namespace tandem::artifacts
