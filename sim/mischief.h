#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/control.pb.h"
#include "sim/camera_post.h"
#include "sim/referee.h"

namespace tandem::sim {

/// Causes the faults of arms, pieces and cameras. Most lie in wait until they can do harm, and then
/// strike at a moment that is drawn from the seed.
class Mischief {
 public:
  struct Deed {
    Time time;
    std::string kind;
    std::string target;
  };

  /// All that it is given must outlive it.
  Mischief(World& world, Referee& referee, std::deque<CameraPost>& cameras, Outbox& outbox);

  /// Takes any envelope, and heeds those from the launcher.
  void Receive(const wire::Envelope& envelope);
  void AfterStep();

  [[nodiscard]] const std::vector<Deed>& deeds() const { return deeds_; }

 private:
  struct Trap {
    const robot::FaultKind* kind;
    std::string target;
    Duration fuse;  // It burns only while the fault could strike.
  };

  void Set(const observed::Fault& fault, const robot::FaultKind& kind);
  // Each of these three gives what it has done, as a sentence, if the trap has sprung.
  std::optional<std::string> Tend(Trap& trap);
  std::optional<std::string> Meddle(const Trap& trap, const Eigen::Vector3d& p_WT);
  std::optional<std::string> Crowd(const robot::Place& place);
  void Tell(const robot::FaultKind& kind, const std::string& target, const std::string& what);

  World& world_;
  Referee& referee_;
  std::deque<CameraPost>& cameras_;
  Outbox& outbox_;
  Random random_;
  std::vector<Trap> traps_;
  std::vector<Deed> deeds_;
};

}  // namespace tandem::sim
