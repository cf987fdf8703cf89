#pragma once

#include <map>
#include <memory>
#include <string>

#include "agents/robot/behaviours/arm_machine.h"

namespace tandem::robot {

/// Watches zones for a hand while the arm moves, and holds the arm back for as long as it sees one.
/// It asks the plans nothing, and tells them `intruder(Zone)`. It is no safety function.
class Lookout final : public Behaviour {
 public:
  static constexpr Duration kPeriod = std::chrono::milliseconds(60);
  /// For which a zone must be seen clear, before the arm goes on.
  static constexpr Duration kAllClear = std::chrono::milliseconds(500);

  Lookout(Agent& agent, std::shared_ptr<CallClient> calls, const AgentSetup& setup,
          std::shared_ptr<ArmMachine> machine);

 private:
  Task<> Run() override;
  Task<> Watch(const Zone& zone, const std::string& camera);
  // If so, whoever is there has said so, and the guard keeps the arm out.
  [[nodiscard]] bool IsHeldByAnother(const Zone& zone) const;

  std::shared_ptr<CallClient> calls_;
  std::shared_ptr<ArmMachine> machine_;
  Cell cell_;
  std::map<std::string, std::string> cameras_;  // By zone.
  std::map<std::string, Time> last_seen_;       // For each zone that has a hand in it.
};

}  // namespace tandem::robot
