#include "agents/artifacts/runner.h"

#include <vector>

namespace tandem::artifacts {
namespace {

// So that operations which wake each other for ever cannot hold the clock.
constexpr int kMostStepsAtOnce = 1000;

Task<> Settle(Task<Outcome> task, std::optional<Outcome>& outcome) {
  try {
    outcome = co_await task;
  } catch (const std::exception& error) {
    outcome = Failure("action_failed", error.what());
  }
}

bool CanGoOn(const Fiber& fiber, Time now) {
  try {
    return fiber.IsReady(now);
  } catch (const std::exception&) {
    return true;  // The guard throws again inside the operation, which it fails.
  }
}

}  // namespace

Runner::Run::Run(RunId id, Id artifact, Caller caller, Task<Outcome> task, Done on_done)
    : id(id),
      artifact(artifact),
      caller(std::move(caller)),
      on_done(std::move(on_done)),
      fiber(Settle(std::move(task), outcome)) {}

Runner::RunId Runner::Start(Id artifact, Caller caller, Task<Outcome> task, Done on_done) {
  const RunId id = ++last_id_;
  runs_.try_emplace(id, id, artifact, std::move(caller), std::move(task), std::move(on_done));
  by_artifact_.emplace(artifact, id);
  ready_.push_back(id);
  return id;
}

void Runner::Cancel(RunId id) {
  const auto found = runs_.find(id);
  if (found == runs_.end()) return;
  found->second.cancelled = true;
  if (&found->second != running_) End(found->second, std::nullopt);
}

void Runner::FailAll(Id artifact, const Failure& failure) {
  std::vector<RunId> doomed;
  for (auto each = by_artifact_.lower_bound({artifact, 0});
       each != by_artifact_.end() && each->first == artifact; ++each) {
    doomed.push_back(each->second);
  }
  for (const RunId id : doomed) {
    const auto found = runs_.find(id);
    if (found != runs_.end() && &found->second != running_) End(found->second, failure);
  }
}

// One at a time, because ending one may cancel others.
void Runner::Clear() {
  while (!runs_.empty()) End(runs_.begin()->second, std::nullopt);
}

void Runner::Stir(Id artifact) { stirred_.insert(artifact); }

void Runner::Ring(Time now) {
  while (!deadlines_.empty() && deadlines_.begin()->first <= now) {
    ready_.push_back(deadlines_.extract(deadlines_.begin()).value().second);
  }
}

void Runner::Work(Time now) {
  for (int steps = 0; steps < kMostStepsAtOnce; ++steps) {
    Run* run = TakeNext(now);
    if (run == nullptr) return;
    Step(*run, now);
  }
}

Time Runner::next_due(Time now) const {
  if (!ready_.empty() || !stirred_.empty()) return now;
  return deadlines_.empty() ? kNever : deadlines_.begin()->first;
}

// Of those whose guards hold, the one that was asked for first goes first.
Runner::Run* Runner::TakeNext(Time now) {
  while (!ready_.empty()) {
    const auto found = runs_.find(ready_.front());
    ready_.pop_front();
    if (found != runs_.end()) return &found->second;
  }
  for (; !stirred_.empty(); stirred_.erase(stirred_.begin())) {
    const Id artifact = *stirred_.begin();
    for (auto each = by_artifact_.lower_bound({artifact, 0});
         each != by_artifact_.end() && each->first == artifact; ++each) {
      Run& run = runs_.at(each->second);
      if (run.fiber.has_condition() && CanGoOn(run.fiber, now)) return &run;
    }
  }
  return nullptr;
}

void Runner::Step(Run& run, Time now) {
  deadlines_.erase({run.fiber.deadline(), run.id});
  running_ = &run;
  run.fiber.Resume(now);
  running_ = nullptr;
  Stir(run.artifact);

  if (run.outcome || run.cancelled) {
    const std::optional<Outcome> outcome = run.outcome;
    return End(run, run.cancelled ? std::nullopt : outcome, !outcome || *outcome);
  }
  if (run.fiber.deadline() != kNever) deadlines_.emplace(run.fiber.deadline(), run.id);
  after_step_(true);
}

// The task ends first, since its destructors may change its artifact.
void Runner::End(Run& run, const std::optional<Outcome>& outcome, bool changes_stand) {
  const Done on_done = std::move(run.on_done);
  Stir(run.artifact);
  by_artifact_.erase({run.artifact, run.id});
  deadlines_.erase({run.fiber.deadline(), run.id});
  runs_.extract(run.id);
  if (running_ == nullptr) after_step_(changes_stand);
  if (outcome) on_done(*outcome);
}

}  // namespace tandem::artifacts
