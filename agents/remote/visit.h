#pragma once

#include <optional>
#include <set>
#include <string>

#include "agents/remote/customs.h"
#include "agents/remote/door.h"

namespace tandem::remote {

/// One caller's stay in a run, from the run's end. It stands in for the caller on a socket of this
/// machine, so the hub and the director treat all alike.
class Visit {
 public:
  /// @param name What it has joined as. Empty for an observer.
  Visit(std::string name, Caller caller, Rights rights, Log log, WallTime now);
  ~Visit();
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Caller& caller() const { return caller_; }
  [[nodiscard]] const Rights& rights() const { return rights_; }
  [[nodiscard]] WallTime heard_at() const { return heard_at_; }
  [[nodiscard]] std::string Title() const;
  /// Whether it has a process that the run is counting on.
  [[nodiscard]] bool is_engaged() const { return !name_.empty() && inner_.has_value(); }
  [[nodiscard]] bool has_backlog() const { return tether_.backlog() > 0; }
  /// The socket to poll for it, or null.
  [[nodiscard]] void* inner_handle() const;

  void Observe(const std::string& director);
  void Engage(const std::string& hub, const wire::Launch& launch, Passport passport);
  void Fence();
  /// Tells the user at the other end, once.
  void Notify(const std::string& line);

  struct Outcome {
    int nuisance = 0;                 ///< How much it counts toward a flood.
    std::optional<std::string> fate;  ///< Of its process, if that has ended.
    std::optional<int> pid;           ///< Of its process, if that has spoken.
  };
  /// @throws std::runtime_error if the caller has broken the rules.
  Outcome Hear(const Caller& caller, const wire::Carrier& carrier, WallTime now);
  /// Passes on what the run has for it.
  void Pump(Door& door, WallTime now);
  void NoteLinkLost(const std::string& cause);

 private:
  void Relay(wire::Consignment& consignment);
  void Relay(observed::Command command);
  void Queue(wire::Consignment consignment);

  std::string name_;
  Caller caller_;
  Rights rights_;
  Log log_;
  std::uint64_t connection_ = 0;
  Tether tether_;
  WallTime heard_at_;
  bool is_lost_ = false;
  std::set<std::string> notices_;

  std::optional<Socket> inner_;
  Passport passport_;
  std::uint64_t life_ = 0;
  int answers_owed_ = 0;
};

}  // namespace tandem::remote
