#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/remote/endpoint.h"
#include "agents/remote/keys.h"
#include "agents/remote/tether.h"

namespace tandem::remote {

/// A visit to a run that listens, from the caller's end. It dials until it gets through, and again
/// whenever the link is lost. It has no thread, so call `Pump` several times a second.
class Dialler {
 public:
  /// @param name What to join as. Empty for an observer.
  /// @throws std::runtime_error if the run is on another machine and there is no key.
  Dialler(const Endpoint& run, std::optional<Key> key, std::string name, Log log);
  /// Tells the run that the visit is over.
  ~Dialler();

  void Send(const wire::Consignment& consignment);
  /// Gives what has come. Never blocks.
  [[nodiscard]] std::vector<wire::Consignment> Pump();
  /// Returns when there may be something to pump, or `socket` or `descriptor` is readable.
  void Wait(std::chrono::milliseconds most, void* socket = nullptr, int descriptor = -1);

  /// Nothing while the visit lasts. Then empty if the run has ended, and otherwise the reason.
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }
  /// How long it is since the run was heard, or since this began.
  [[nodiscard]] WallTime::duration silence() const;

 private:
  struct Network;

  void Dial();
  void Redial(const std::string& cause);
  void Attend();
  void Transmit(wire::Carrier carrier);

  std::string address_;
  std::optional<Key> key_;
  Log log_;
  wire::Carrier heading_;
  std::unique_ptr<Network> network_;
  Tether tether_;
  bool is_up_ = false;
  int rebuffs_ = 0;
  WallTime connected_at_;
  WallTime heard_at_ = std::chrono::steady_clock::now();
  bool has_heard_ = false;
  bool is_lost_ = false;
  std::optional<std::string> ending_;
};

}  // namespace tandem::remote
