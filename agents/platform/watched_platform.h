#pragma once

#include <memory>

#include "agents/observation/probe.h"
#include "agents/platform/director.h"
#include "agents/runtime/local_platform.h"

namespace tandem {

/// A whole run in one process, under a director, so that it can be watched as a cell can.
class WatchedPlatform final : private Stage, private Clock {
 public:
  /// `director` must outlive it.
  WatchedPlatform(Director& director, Printer printer, std::uint64_t seed)
      : director_(director), platform_(director.Tap(std::move(printer)), seed) {}

  [[nodiscard]] Scheduler& scheduler() { return platform_.scheduler(); }
  [[nodiscard]] int status() const { return platform_.status(); }
  [[nodiscard]] const Statistics& statistics() const { return platform_.statistics(); }
  [[nodiscard]] Publisher& publisher() { return publisher_; }
  void set_probe(std::unique_ptr<Probe> probe) { probe_ = std::move(probe); }

  /// For the probe: blocks until the director lets the agent go on.
  void Halt(const observed::Halt& halt);

  /// The probe must have been set. If the director is interrupted, the run ends as `kStopped`.
  LocalPlatform::Ending Run(Time limit);

 private:
  void Instruct(const observed::Order& order) override;
  void WatchTraffic(TrafficProbe* probe) override { platform_.set_observer(probe); }
  Time SleepUntil(Time time) override;
  Time AfterWork(Time charged) override;
  void MoveTo(Time time);
  void Flush();

  Director& director_;
  Publisher publisher_;
  LocalPlatform platform_;
  std::unique_ptr<Probe> probe_;  // Last, so that it lets go of the agents before they end.
};

}  // namespace tandem
