#pragma once

#include <map>
#include <string>

#include "agents/bdi/plan_library.h"
#include "agents/observation/observation.pb.h"

namespace tandem::debugger {

/// By path, each file that has some of an agent's plans in C++. Where its source is not on this
/// machine, it has those plans' heads in AgentSpeak's notation, each on the line that it is from.
[[nodiscard]] std::map<std::string, observed::File> ListCppPlans(const PlanLibrary& plans,
                                                                 const std::string& agent);

}  // namespace tandem::debugger
