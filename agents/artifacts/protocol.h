#pragma once

#include <memory>
#include <string>
#include <utility>

#include "agents/runtime/agent.h"
#include "agents/runtime/keeper_name.h"

// What agents and the keeper of the workspaces say to each other. It goes as ordinary messages, so
// it is the same in one process as in many.
//
// An agent sends `subscribe` as it starts, `request` with `do(Number, Action, Workspace)`, where
// the last is that of the intention, and `cancel` with the number. The keeper sends `inform` with a
// list of these, in order:
//
//     add(Belief)  remove(Belief)  signal(Event)  print(Line)
//     done(Number, [output(Index, Value), ...])  failed(Number, Error, Message, Annotations)
namespace tandem::artifacts {

/// The keeper is no member of the run, so `Agent::Send` knows nothing of it.
inline void Post(Agent& sender, const std::string& receiver, Symbol performative, Term content) {
  sender.transport().Send(receiver,
                          std::make_unique<Message>(Message{.performative = performative,
                                                            .sender = sender.name(),
                                                            .receivers = {receiver},
                                                            .content = std::move(content)}));
}

}  // namespace tandem::artifacts
