#pragma once

#include <map>
#include <string>

#include "agents/bdi/plan.h"
#include "agents/observation/control.pb.h"

namespace tandem::debugger {

/// Reads `FILE:LINE`, `belief PATTERN`, `message PATTERN` or `failure`, any of which may follow
/// `AGENT@`. A line where nothing runs stands for the next one where something does.
/// @param programs Those of the run, by agent.
/// @throws InputError if it is none of these, or names what the run does not have.
[[nodiscard]] observed::Breakpoint ReadBreakpoint(const std::string& text,
                                                  const std::map<std::string, Program>& programs);

}  // namespace tandem::debugger
