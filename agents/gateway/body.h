#pragma once

#include <string>

#include "agents/runtime/message.h"

// A message's content as the text that leaves the run, and back. Both throw `LogicError`.
namespace tandem::gateway {

inline constexpr const char* kAgentSpeak = "AgentSpeak";

/// With no language, it is a number if it reads as one, and otherwise a string.
[[nodiscard]] Term ReadBody(const std::string& language, const std::string& text);
/// If the content is more than a string or a number and has no language, it is given `usual`.
[[nodiscard]] std::string WriteBody(Message& message, const char* usual);

/// Whether it is one of AgentSpeak's, such as `tell`.
[[nodiscard]] bool IsSpeechAct(Symbol performative);

}  // namespace tandem::gateway
