#pragma once

#include <cstdint>
#include <string>

#include "agents/logic/term.h"

namespace tandem {

/// What a task waits for. A kind and a subject let a stall be followed to whoever could end it.
struct WaitReason {
  enum class Kind : std::uint8_t {
    kOther,
    kTime,
    kFormula,    ///< For the formula `subject` to follow from the beliefs.
    kEvent,      ///< For an event about the literal `subject`.
    kClaim,      ///< For the zone named `subject`.
    kAgent,      ///< For the agent named `subject` to answer or to arrive.
    kService,    ///< For the reply of the device or service named `subject`.
    kBehaviour,  ///< For the agent's own behaviour named `subject`.
  };

  // NOLINTBEGIN(google-explicit-constructor): most waits need only the words.
  WaitReason(const char* text) : text(text) {}
  WaitReason(std::string text, Kind kind = Kind::kOther, Term subject = {})
      : text(std::move(text)), kind(kind), subject(std::move(subject)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string text;  ///< Ends the sentence "It is waiting for ...".
  Kind kind = Kind::kOther;
  Term subject;
};

}  // namespace tandem
