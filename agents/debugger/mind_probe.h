#pragma once

#include <map>
#include <string>

#include "agents/bdi/source_position.h"
#include "agents/observation/publisher.h"
#include "agents/runtime/agent.h"

namespace tandem::debugger {

/// Who changed a belief.
struct Writer {
  std::string name;
  SourcePosition position;
};

/// Keeps observers' picture of one agent up to date: its beliefs, behaviours and intentions.
class MindProbe {
 public:
  /// Publishes what the agent already believes, and its last failure. Both must outlive it.
  MindProbe(Agent& agent, Publisher& publisher);

  /// `belief` has just been written or removed, or has had annotations added or taken away.
  void PublishBelief(const Term& belief, const Writer& writer);
  /// A state machine passes through states that no `Flush` sees.
  void NoteState(const Behaviour& behaviour);
  void MarkChanged() { changed_ = true; }

  /// Publishes the behaviours and intentions, if they may have changed.
  void Flush();

 private:
  struct Passage {
    std::string current;
    std::map<std::string, Time> entered;
  };

  observed::Mind::Behaviour PortrayBehaviour(const Behaviour& behaviour);

  Agent& agent_;
  Publisher& publisher_;
  std::map<std::string, Passage> passages_;  // By the name of the machine.
  bool changed_ = true;
  std::size_t plans_listed_ = 0;
};

}  // namespace tandem::debugger
