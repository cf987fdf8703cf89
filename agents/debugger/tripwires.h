#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/bdi/intention.h"
#include "agents/bdi/reasoner_observer.h"
#include "agents/observation/control.pb.h"
#include "agents/runtime/message.h"

namespace tandem::debugger {

/// The breakpoints and the stride that the user has set. It is shown what an agent does, and says
/// whether the run must stop there, and why.
class Tripwires {
 public:
  using Verdict = std::optional<observed::Halt>;

  Tripwires() = default;
  explicit Tripwires(const observed::Order& order);

  [[nodiscard]] Verdict AtEvent(const std::string& agent, const Trigger& event,
                                std::span<const Attempt> attempts, Intention* adopter) const;
  [[nodiscard]] Verdict AtStep(const std::string& agent, Intention& intention) const;
  [[nodiscard]] Verdict AtFailure(const std::string& agent, const Intention& intention,
                                  const Setback& setback) const;
  [[nodiscard]] Verdict AtBelief(const std::string& agent, const BeliefChange& change) const;
  [[nodiscard]] Verdict AtMessage(const std::string& receiver, const Message& message) const;

 private:
  struct Wire {
    observed::Breakpoint breakpoint;
    Term pattern;  // No term matches any.
  };

  // These give a halt with no cause yet.
  [[nodiscard]] Verdict Find(observed::Breakpoint::Kind kind, const std::string& agent,
                             const Term& term) const;
  [[nodiscard]] Verdict FindLine(const std::string& agent, const SourcePosition& position) const;
  [[nodiscard]] Verdict EndStride(observed::Stride::Kind kind, const std::string& agent) const;

  std::vector<Wire> wires_;
  observed::Stride stride_;
};

}  // namespace tandem::debugger
